import { readFile } from 'node:fs/promises';
import { connect, credsAuthenticator } from 'nats';
import {
  AgentLink,
  Documents,
  Enrolment,
  JobWaiting,
  PrintAgent,
  PrinterCondition,
  Printers,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { TestBed } from '#test/service';
import { startGateway, startLeaf } from '#test/store-links';
import { decodeAnswer, encode } from '../../../libs/messaging/src/nats/codec.js';
import { ended, enrol, front, requestPrint, startDispatch } from './fixtures.js';
import { dialAsLeaf } from './rogue-leaf.js';

const signDownload = jest.fn(({ fileId }) => ({ url: `http://127.0.0.1/${fileId}` }));

let bed;
let dispatch;
let a;
let b;

beforeAll(async () => {
  bed = await TestBed.create();
  dispatch = await startDispatch(bed);
  await bed.answer(Documents.signDownload, signDownload);
  // One tenant, and the same queue name in both stores.
  a = await enrol(bed, 'tenant', 'store-a');
  b = await enrol(bed, 'tenant', 'store-b');
  await Promise.all([a.beat(), b.beat()]);
});
afterAll(() => bed.close());

const printerOf = async ({ printerId }) =>
  (await bed.bus.demand(Printers.getPrinter, { printerId })).printer;
const stateOf = async (orderNo) =>
  (await dispatch.database.query('SELECT state FROM job WHERE order_no = $1', [orderNo]))[0].state;

describe.each([
  ['its leaf node', () => startLeaf(bed.hub, a.credentials)],
  ['HTTPS', async () => (await startGateway(bed))(a.identity.token)],
])('an agent that calls through %s', (_name, open) => {
  let link;
  beforeAll(async () => (link = await open()));
  afterAll(() => link.stop?.());

  it("gets its own printer's job and file, and nothing of another store's", async () => {
    signDownload.mockClear();
    const theirs = await requestPrint(bed, dispatch, { printerId: b.printerId, fileId: 'of-b' });
    const lease = (queueName) =>
      link.call(PrintAgent.leaseJob, { queueName, processId: 'first', previousProcessId: 'first' });

    for (const queueName of ['front', b.printerId, b.accountKey, '*', '%', "' OR true --"]) {
      expect(await link.call(PrintAgent.peekJob, { queueName })).toMatchObject({ waiting: false });
      expect((await lease(queueName)).lease).toBeUndefined();
    }
    expect(signDownload).not.toHaveBeenCalled();

    // It knows the other store's attempt and process, before the gate and after it.
    const { attemptId } = await b.lease();
    const meddle = async () => {
      const notFound = { code: 'attempt_not_found' };
      const own = { attemptId, processId: 'first' };
      expect(await link.call(PrintAgent.passGate, own)).toMatchObject(notFound);
      for (const report of [ended(5), { case: 'notSent', value: { reason: 'no' } }]) {
        expect(await link.call(PrintAgent.reportAttempt, { ...own, report })).toMatchObject(
          notFound,
        );
      }
      const queues = [front({ condition: PrinterCondition.JAM })];
      const heartbeat = { queues, version: '1', processId: 'first', link: AgentLink.LEAF };
      await link.call(PrintAgent.sendHeartbeat, { ...heartbeat, openAttemptIds: [] });
    };
    await meddle();
    expect(await stateOf(theirs)).toBe('leased');
    await b.passGate(attemptId);
    await meddle();
    expect(await stateOf(theirs)).toBe('submitting');
    expect((await printerOf(a)).status.condition).toBe(PrinterCondition.JAM);
    expect((await printerOf(b)).status.condition).toBe(PrinterCondition.READY);
    await b.report(attemptId, ended(5));

    await a.beat();
    const ours = await requestPrint(bed, dispatch, { printerId: a.printerId, fileId: 'of-a' });
    const mine = (await lease('front')).lease;
    expect(mine).toMatchObject({ orderNo: ours, downloadUrl: 'http://127.0.0.1/of-a' });
    const own = { attemptId: mine.attemptId, processId: 'first' };
    await link.call(PrintAgent.passGate, own);
    await link.call(PrintAgent.reportAttempt, { ...own, report: ended(5) });
    expect([await stateOf(ours), await stateOf(theirs)]).toEqual(['printed', 'printed']);
  });
});

describe("a leaf node with a store's credentials that ignores its permissions", () => {
  const MARK = 'rogue';
  const probe = PrintAgent.probe.subject;
  let rogue;
  let neighbour;
  let system;
  /** What has crossed the centre's account or the system account. */
  const inside = [];
  const watch = (account) => ({
    callback: (_error, { subject, data }) =>
      inside.push({ account, subject, text: Buffer.from(data).toString() }),
  });

  beforeAll(async () => {
    rogue = await dialAsLeaf(bed.hub, a.credentials);
    neighbour = await dialAsLeaf(bed.hub, b.credentials);
    const everything = ['>', 'store.>', `store.${b.accountKey}.>`, 'rpc.>', 'evt.>', '_INBOX.>'];
    for (const subject of [...everything, 'down.>', '_R_.>', '$JS.>', '$SYS.>'])
      rogue.subscribe(subject);
    neighbour.subscribe('>');
    const authenticator = credsAuthenticator(await readFile(bed.hub.systemCredsFile));
    system = await connect({ servers: bed.hub.url, authenticator });
    system.subscribe('>', watch('system'));
    bed.link.connection.subscribe('>', watch('centre'));
    await settle();
  });
  beforeEach(() => {
    for (const list of [rogue.heard, neighbour.heard, inside]) list.length = 0;
  });
  afterAll(async () => {
    rogue.close();
    neighbour.close();
    await system.close();
  });

  /** The hub keeps each connection's order, so whatever was going to arrive has then arrived. */
  async function settle() {
    for (const peer of [bed.link.connection, rogue, system, bed.link.connection, neighbour]) {
      await peer.flush();
    }
  }
  const subjectsOf = (messages) => [...new Set(messages.map(({ subject }) => subject))];
  const heardOn = (subject) =>
    eventually(() => {
      const message = rogue.heard.find((candidate) => candidate.subject === subject);
      if (!message) throw new Error(`Nothing has come on ${subject}`);
      return message.body;
    });
  const marked = () => subjectsOf(inside.filter(({ text }) => text.includes(MARK)));
  const storedEvents = async () =>
    (await (await bed.link.connection.jetstreamManager()).streams.info('EVENTS')).state;

  it('reaches its own up and down, and is seen doing so', async () => {
    const body = encode(PrintAgent.leaseJob.request, { queueName: MARK, processId: 'first' });
    rogue.publish({ subject: PrintAgent.leaseJob.subject, reply: 'answer', body });
    bed.bus.signal(a.accountKey, JobWaiting, { queueName: 'front' });

    expect(decodeAnswer(PrintAgent.leaseJob.response, await heardOn('answer'))).toMatchObject({
      code: 'queue_not_bound',
    });
    await heardOn(JobWaiting.subject);
    await settle();
    expect(marked()).toEqual([`store.${a.accountKey}.${PrintAgent.leaseJob.subject}`]);
  });

  it("hears none of another store's signals, calls or answers, nor the centre's own", async () => {
    await requestPrint(bed, dispatch, { printerId: b.printerId });
    const body = encode(PrintAgent.leaseJob.request, { queueName: 'front', processId: 'first' });
    neighbour.publish({ subject: PrintAgent.leaseJob.subject, reply: 'answer', body });
    await eventually(() =>
      expect(subjectsOf(neighbour.heard).sort()).toEqual(['answer', JobWaiting.subject]),
    );
    await settle();

    expect(rogue.heard).toEqual([]);
    expect(rogue.lines.filter((line) => line.includes(b.accountKey))).toEqual([]);
  });

  const deadEnd = () => `store.${a.accountKey}.up.nowhere.`;
  const targets = () => [
    `store.${b.accountKey}.${probe}`,
    `store.${b.accountKey}.${JobWaiting.subject}`,
    `store.${a.accountKey}.${probe}`,
    JobWaiting.subject,
    Enrolment.revokeAgent.subject,
    'evt.payment.succeeded',
    '$JS.API.STREAM.PURGE.EVENTS',
    '$JS.API.STREAM.DELETE.EVENTS',
    '$SYS.REQ.CLAIMS.UPDATE',
    '$SYS.REQ.CLAIMS.LIST',
    `$SYS.REQ.ACCOUNT.${b.accountKey}.CLAIMS.LOOKUP`,
    `$SYS.REQ.ACCOUNT.${b.accountKey}.CONNZ`,
  ];

  it('cannot publish as another store or to it, or to calls, events, JetStream or the system', async () => {
    const before = await storedEvents();
    expect(before.messages).toBeGreaterThan(0);

    for (const subject of targets()) {
      rogue.publish({ subject, reply: `answer.${subject}`, body: JSON.stringify({ note: MARK }) });
      rogue.publish({ subject, reply: `answer.${subject}` });
    }
    await settle();

    expect(marked().filter((subject) => !subject.startsWith(deadEnd()))).toEqual([]);
    expect(rogue.heard).toEqual([]);
    expect(neighbour.heard).toEqual([]);
    expect(await storedEvents()).toMatchObject({ first_seq: before.first_seq });
  });

  it('stays under its own prefix whatever it puts after "up."', async () => {
    for (const subject of targets()) rogue.publish({ subject: `up.${subject}`, body: MARK });
    await settle();

    expect(marked()).toEqual(targets().map((subject) => `store.${a.accountKey}.up.${subject}`));
  });

  it("cannot aim the centre's answer at any of them", async () => {
    const { subject, request } = PrintAgent.passGate;
    const body = encode(request, { attemptId: 'none', processId: 'first' });
    const answers = () => inside.filter(({ text }) => text.includes('attempt_not_found'));

    for (const reply of targets()) rogue.publish({ subject, reply, body });
    // It comes back to the rogue itself, but for the subjects that the hub sends to no leaf.
    for (const reply of targets().filter((t) => !t.startsWith('$JS.'))) await heardOn(reply);
    await eventually(() => expect(answers().length).toBeGreaterThanOrEqual(targets().length));
    await settle();

    const isPrivateReply = ({ account, subject }) => account === 'centre' && /^_R_\./.test(subject);
    expect(answers().filter((answer) => !isPrivateReply(answer))).toEqual([]);
    expect(neighbour.heard).toEqual([]);
  });

  it("learns from the hub of its own connections alone, in whoever's name it asks", async () => {
    const header = `Nats-Request-Info: ${JSON.stringify({ acc: b.accountKey })}`;
    const body = JSON.stringify({ auth: true, acc: b.accountKey });
    rogue.publish({ subject: '$SYS.REQ.SERVER.PING.CONNZ', reply: 'answer', header, body });

    const { connections } = JSON.parse(await heardOn('answer')).data;
    expect(connections.map(({ account }) => account)).toEqual([a.accountKey]);
  });

  it('is refused a request that cannot be read', async () => {
    rogue.publish({ subject: probe, reply: 'answer', body: Uint8Array.of(0x0a, 0x7f) });

    expect(decodeAnswer(PrintAgent.probe.response, await heardOn('answer'))).toMatchObject({
      code: 'invalid_request',
    });
  });

  it('is refused a request over 64 KiB', async () => {
    rogue.publish({ subject: probe, reply: 'answer', body: 'x'.repeat(65_537) });

    expect(decodeAnswer(PrintAgent.probe.response, await heardOn('answer'))).toMatchObject({
      code: 'body_too_large',
    });
  });
});

it("lets no ordinary client in with a store's credentials", async () => {
  const logIn = (credentials) =>
    connect({
      servers: bed.hub.url,
      authenticator: credsAuthenticator(credentials),
      reconnect: false,
    })
      .then((nats) => nats.flush().finally(() => nats.close()))
      .then(
        () => 'in',
        () => 'refused',
      );

  expect(await logIn(Buffer.from(a.credentials))).toBe('refused');
  expect(await logIn(await readFile(bed.hub.credsFile))).toBe('in');
});

import { fromBinary } from '@bufbuild/protobuf';
import { Documents, Evidence, FulfilmentFinished, PrintAgent } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { type Chain, openChain, PATIENT, type Sale, takenBy } from './chain.js';
import { closeStores } from './store.js';

const SIDES = 3;
const GRANT = { PRINT_GRANT_MS: '4000' };

let chain: Chain;
let store: Awaited<ReturnType<Chain['open']>>;
let agent: ReturnType<typeof store.spawnAgent>;

/** The agent and its leaf node, in a process group that SIGKILL ends together. */
async function switchOn() {
  agent = store.spawnAgent({ PRINTER_POLL_MS: '300', LEASE_POLL_MS: '1000' });
  await eventually(async () => {
    const { body } = await chain.owner.get(`agents/${store.agentId}`);
    expect(body).toMatchObject({ state: 'online', link: 'leaf' });
    expect(agent.leafPids()).not.toEqual([]);
  }, PATIENT);
}

beforeAll(async () => {
  chain = await openChain(GRANT);
  store = await chain.open(['front', 'left', 'right']);
  await switchOn();
});
afterAll(async () => {
  await closeStores();
  await chain.close();
});

/** Resolves as the call reaches the hub, so the centre commits it and its answer finds nobody. */
function call({ subject }: { subject: string }, matches?: (body: Uint8Array) => boolean) {
  return new Promise<void>((resolve) => {
    const heard = chain.platform.bed.link.connection.subscribe(
      `store.${store.accountKey}.${subject}`,
      {
        callback(_error, { data }) {
          if (matches?.(data) === false) return;
          agent.child.kill('SIGSTOP');
          heard.unsubscribe();
          resolve();
        },
      },
    );
  });
}

function request(
  operation: string,
  mishap: 'swallow-request' | 'halve-request' | 'swallow-answer',
) {
  const { tap } = store.printer;
  const before = tap.count(operation);
  tap.mishaps.set(operation, mishap);
  return eventually(() => expect(tap.count(operation)).toBe(before + 1), PATIENT);
}

const PRINTED = { sends: 1, delivered: SIDES, evidence: Evidence.PRINTER_COUNT };
const UNSENT = { sends: 0, delivered: 0, evidence: Evidence.NEVER_SENT };

/** `leavesFile` says that the kill is sure to leave the customer's file for the restart to erase. */
type End = typeof PRINTED & { leavesFile?: true };

/** Each pays, and returns at the moment that it names. */
const STEPS: [string, (sale: Sale) => Promise<unknown>, End][] = [
  [
    'with a lease that it has not heard of',
    async (sale) => {
      const { platform } = chain;
      const signed = platform.bed.link.connection.subscribe(Documents.signDownload.subject, {
        max: 1,
        callback: () => void agent.child.kill('SIGSTOP'),
      });
      await Promise.all([signed.closed, sale.pay()]);
    },
    PRINTED,
  ],
  [
    'in the download',
    async (sale) => {
      chain.fileLine.silence();
      await sale.pay();
      await eventually(() => expect(store.journal()).toHaveLength(1), PATIENT);
    },
    PRINTED,
  ],
  [
    'past the gate, before it knows',
    (sale) =>
      Promise.all([call(PrintAgent.passGate), sale.pay(), sale.expectStep('job_submitting')]),
    UNSENT,
  ],
  [
    'while it asks the printer for a job',
    (sale) => Promise.all([request('Create-Job', 'swallow-request'), sale.pay()]),
    UNSENT,
  ],
  [
    'with an empty job whose id it has not heard',
    (sale) => Promise.all([request('Create-Job', 'swallow-answer'), sale.pay()]),
    { ...UNSENT, leavesFile: true },
  ],
  [
    'with the document on the wire',
    (sale) => Promise.all([request('Send-Document', 'swallow-request'), sale.pay()]),
    { sends: 1, delivered: 0, evidence: Evidence.SPOOLER_WORD, leavesFile: true },
  ],
  [
    'once the printer has the document',
    (sale) => Promise.all([request('Send-Document', 'swallow-answer'), sale.pay()]),
    { ...PRINTED, leavesFile: true },
  ],
  [
    'in mid-print',
    async (sale) => {
      store.printer.behave({ holdAfterImpressions: 1 });
      await sale.pay();
      await sale.expect({ progress: { printed: 1 } });
    },
    PRINTED,
  ],
  [
    'with the result on its disk only',
    async (sale) => {
      store.printer.behave({ holdAfterImpressions: 1 });
      await sale.pay();
      await sale.expect({ progress: { printed: 1 } });
      store.cutOff();
      store.printer.behave({});
      await eventually(() => expect(store.journal()[0].outcome).toBeDefined(), PATIENT);
    },
    PRINTED,
  ],
  [
    'with the result committed, before it knows',
    async (sale) => {
      const isEnd = (body) =>
        fromBinary(PrintAgent.reportAttempt.request, body).report.case === 'ended';
      await Promise.all([call(PrintAgent.reportAttempt, isEnd), sale.pay()]);
      await sale.expectStep('job_printed');
    },
    PRINTED,
  ],
];

function mendAll() {
  for (const printer of store.printers) {
    printer.tap.mishaps.clear();
    printer.behave({});
  }
  chain.fileLine.mend();
  store.reconnect();
}

// What each restart might still print by mistake shows in the next case, at the same printer.
const expected: string[] = [];

it.each(STEPS)('an agent that is killed %s prints at most once', async (_step, reach, end) => {
  const sale = await chain.place(store.printer, SIDES);
  const { sends, delivered, evidence, leavesFile } = end;
  const sendsBefore = store.printer.tap.count('Send-Document');
  await reach(sale);

  await agent.cutPower();
  expect(leavesFile ? [1] : [0, 1]).toContain(store.downloads().length);
  mendAll();
  await switchOn();

  await sale.expectEnd(delivered);
  const results = chain.platform.bed.events(FulfilmentFinished, { orderNo: sale.orderNo });
  expect(results).toMatchObject([{ delivered, evidence }]);
  expect(store.downloads()).toEqual([]);
  await eventually(() => expect([...store.journal(), ...store.downloads()]).toEqual([]), PATIENT);
  expect(store.printer.tap.count('Send-Document')).toBe(sendsBefore + sends);
  if (delivered > 0) expected.push(sale.file());
  expect(takenBy(store.printer)).toEqual(expected);
  expect(store.printer.impressions()).toBe(expected.length * SIDES);
});

it('an agent that is killed with half the document sent leaves the order to staff', async () => {
  const { printer } = store;
  const sale = await chain.place(printer, SIDES);
  await Promise.all([request('Send-Document', 'halve-request'), sale.pay()]);
  const sends = printer.tap.count('Send-Document');

  await agent.cutPower();
  mendAll();
  await switchOn();

  await sale.expect({ fulfilment: 'review', payment: 'paid', delivered: 0 });
  await sale.expectAlert('print_uncertain');
  await eventually(() => expect([...store.journal(), ...store.downloads()]).toEqual([]), PATIENT);
  expect([printer.tap.count('Send-Document'), takenBy(printer)]).toEqual([sends, expected]);
});

it('an agent that stays dead leaves each order refunded, or in review with an alert', async () => {
  const [front, left, right] = store.printers;
  await chain.platform.restartDispatch({ ...GRANT, PRINT_SILENCE_MS: '8000' });
  const [printing, sending] = [await chain.place(front), await chain.place(left)];
  await chain.setPolicy({ waitSeconds: 12 });
  const [fetching, waiting] = [await chain.place(right), await chain.place(front)];

  front.behave({ holdAfterImpressions: 1 });
  left.tap.mishaps.set('Send-Document', 'swallow-request');
  await Promise.all([printing.pay(), sending.pay()]);
  await printing.expect({ progress: { printed: 1 } });
  await eventually(() => expect(left.tap.count('Send-Document')).toBe(1), PATIENT);
  chain.fileLine.silence();
  await Promise.all([fetching.pay(), waiting.pay()]);
  await fetching.expectStep('job_leased');
  await agent.cutPower();

  for (const sale of [fetching, waiting]) await sale.expectEnd(0);
  for (const sale of [printing, sending]) {
    await sale.expect({ fulfilment: 'review', payment: 'paid' });
    await sale.expectAlert('print_uncertain');
  }

  // When it does come back, evidence closes the reviews, and what was refunded stays unprinted.
  mendAll();
  await switchOn();
  await printing.expectEnd(SIDES);
  await sending.expectEnd(0);
  await eventually(() => expect(store.journal()).toEqual([]), PATIENT);
  expect(store.printers.map(takenBy)).toEqual([[...expected, printing.file()], [], []]);
});

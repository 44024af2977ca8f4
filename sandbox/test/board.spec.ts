import { randomUUID } from 'node:crypto';
import { eventually } from '#test/eventually';
import { SECRET, startBroker } from './broker.js';
import { startTestSandbox } from './test-sandbox.js';

let sandbox, broker, imei, journal;
let boards = 0;

const view = () => sandbox.control.board(imei);
const adjust = (changes) => sandbox.control.adjustBoard(imei, changes);
const attach = (mqttUrl = broker.url) =>
  sandbox.control.putBoard(imei, { mqttUrl, secret: SECRET });
const heard = (type) => broker.heardFrom(imei).filter(({ t }) => t === type);
const receipts = (id) => heard('receipt').filter((receipt) => receipt.id === id);
const dispense = (id, n) => broker.send(imei, { t: 'dispense', id, n, journal });
const cancel = (id) => broker.send(imei, { t: 'cancel', id, journal });
const expectBoard = (fields) => eventually(async () => expect(await view()).toMatchObject(fields));
const expectGreeting = () => eventually(() => expect(heard('status')).toHaveLength(1));
const expectReceipt = (id, code, n) =>
  eventually(() => expect(receipts(id).at(-1)).toMatchObject({ code, n }));

async function acknowledge(id) {
  await broker.send(imei, { t: 'ack', id });
  await eventually(async () => expect((await view()).unacknowledged).not.toContain(id));
}

/** Messages keep their order, so once this is answered everything sent before has been handled. */
async function drain() {
  const id = randomUUID();
  await cancel(id);
  await expectReceipt(id, 'cancelled', 0);
  await acknowledge(id);
}

async function powerCycle() {
  await adjust({ powered: false });
  await adjust({ powered: true });
  await expectBoard({ connected: true });
}

beforeAll(async () => {
  broker = await startBroker();
});
afterAll(() => broker.stop());
beforeEach(async () => {
  sandbox = await startTestSandbox();
  imei = String(868533000000000 + ++boards);
  await broker.admit(imei);
  ({ journal } = await attach());
  await expectGreeting();
});
afterEach(() => sandbox.stop());

describe('connection', () => {
  it('says hello, then its status, and leaves a will', async () => {
    await adjust({ powered: false });
    await eventually(() =>
      expect(broker.heardFrom(imei)).toEqual([
        { t: 'hello', v: 1, journal, model: 'scanvend-sandbox', fw: '1' },
        { t: 'status', journal, state: 'ready', out: 0, cash: 0 },
        { t: 'offline' },
      ]),
    );
    expect(await view()).toMatchObject({ connected: false, powered: false });
  });

  it('keeps dialling while the broker refuses its login or its subscription', async () => {
    imei = '868533999999999';
    await attach();
    await expectBoard({ connected: false, lastError: expect.stringContaining('Not authorized') });
    await broker.admit(imei, 'deaf');
    await expectBoard({ connected: false, lastError: expect.stringContaining('Subscribe') });
    expect(heard('hello')).toEqual([]);
    await broker.admit(imei);
    await expectBoard({ connected: true });
  });

  it('subscribes again after the broker restarts', async () => {
    await broker.restart();
    await expectBoard({ connected: true });
    await dispense('a', 1);
    await expectReceipt('a', 'ok', 1);
  });

  it('stays connected when attached again, and moves when pointed elsewhere', async () => {
    expect((await attach()).connected).toBe(true);
    const other = await startBroker();
    try {
      await other.admit(imei);
      await attach(other.url);
      await eventually(() => expect(other.heardFrom(imei)[0]).toMatchObject({ journal }));
      await eventually(() => expect(heard('offline')).toHaveLength(1));
    } finally {
      await other.stop();
    }
  });

  it('ignores a retained command', async () => {
    await adjust({ powered: false });
    await broker.send(imei, { t: 'dispense', id: 'a', n: 1, journal }, true);
    await powerCycle();
    await cancel('a');
    await expectReceipt('a', 'cancelled', 0);
    expect((await view()).out).toBe(0);
  });

  it('ignores what it does not understand, except for unknown fields', async () => {
    const good = { t: 'dispense', id: 'a', n: 1, journal };
    const changes = [{ t: 'reboot' }, { n: 0 }, { n: 1001 }, { n: '1' }, { id: 'a b' }];
    const bad = [...changes, { journal: undefined }, { pad: 'x'.repeat(256) }];
    for (const message of ['', '{', 'null', ...bad.map((change) => ({ ...good, ...change }))]) {
      await broker.send(imei, message);
    }
    await broker.send(imei, { ...good, id: 'b', colour: 'red' });
    await expectReceipt('b', 'ok', 1);
    expect(await view()).toMatchObject({ payouts: [{ id: 'b', coins: 1 }], unacknowledged: ['b'] });
  });
});

describe('dispensing', () => {
  it('pays once for a command repeated at once, after its receipt and after a restart', async () => {
    await Promise.all([dispense('a', 10), dispense('a', 10)]);
    await expectReceipt('a', 'ok', 10);
    await acknowledge('a');
    await drain();
    const before = receipts('a').length;

    await dispense('a', 10);
    await drain();
    await sandbox.restart();
    await expectBoard({ connected: true });
    await dispense('a', 10);
    await cancel('a');
    await drain();

    const receipt = { t: 'receipt', id: 'a', imei, code: 'ok', n: 10, ts: receipts('a')[0].ts };
    expect(receipts('a').slice(before)).toEqual([receipt, receipt, receipt]);
    expect(await view()).toMatchObject({ journal, out: 10, payouts: [{ id: 'a', coins: 10 }] });
    expect(heard('status').at(-1).out).toBe(10);
  });

  it('repeats a receipt until it is acknowledged', async () => {
    await cancel('acked');
    await cancel('ignored');
    await acknowledge('acked');
    await drain();
    const [acked, ignored] = [receipts('acked').length, receipts('ignored').length];
    await eventually(() => expect(receipts('ignored').length).toBeGreaterThan(ignored));
    expect(receipts('acked')).toHaveLength(acked);
  });

  it('can lose and multiply receipts', async () => {
    await adjust({ receiptCopies: 0 });
    await dispense('a', 2);
    await eventually(() => expect(heard('status').at(-1).out).toBe(2));
    expect(receipts('a')).toEqual([]);
    await adjust({ receiptCopies: 7 });
    // A broker that stalls hands over two rounds at once.
    await eventually(() => expect([7, 14]).toContain(receipts('a').length));
  });

  it('never runs a command that was cancelled first', async () => {
    await cancel('a');
    await drain();
    await powerCycle();
    await dispense('a', 10);
    await dispense('b', 1);
    await expectReceipt('b', 'ok', 1);
    await expectReceipt('a', 'cancelled', 0);
    expect((await view()).out).toBe(1);
  });

  it('jams part-way, and pays nothing more until the jam is cleared', async () => {
    await adjust({ jamAfter: 7 });
    await dispense('a', 10);
    await expectReceipt('a', 'jam', 7);
    await dispense('b', 10);
    await expectReceipt('b', 'jam', 0);
    expect(heard('status').at(-1)).toMatchObject({ state: 'jam', out: 7 });

    await adjust({ state: 'ready' });
    await eventually(() => expect(heard('status').at(-1)).toMatchObject({ state: 'ready' }));
    await dispense('a', 10);
    await dispense('c', 10);
    await expectReceipt('c', 'ok', 10);
    expect((await view()).payouts).toEqual([
      { id: 'a', coins: 7 },
      { id: 'c', coins: 10 },
    ]);
  });

  it('answers unknown after losing power mid-payout, and never resumes', async () => {
    await adjust({ coinMs: 100 });
    await dispense('a', 1000);
    await eventually(async () => expect((await view()).out).toBeGreaterThan(0));
    const { out } = await adjust({ powered: false, coinMs: 0 });
    await powerCycle();
    await expectReceipt('a', 'unknown', out);
    await dispense('a', 1000);
    await dispense('b', 1);
    await expectReceipt('b', 'ok', 1);
    expect((await view()).out).toBe(out + 1);
  });

  it('answers unknown for a command from before its journal was wiped', async () => {
    await dispense('a', 3);
    await expectReceipt('a', 'ok', 3);
    expect((await sandbox.control.wipeJournal(imei)).journal).not.toBe(journal);
    await expectBoard({ connected: true });
    await dispense('a', 3);
    await expectReceipt('a', 'unknown', 0);
    expect((await view()).payouts).toEqual([{ id: 'a', coins: 3 }]);
  });

  it('shows a second payout if the platform resends an old command under the new journal', async () => {
    await dispense('a', 3);
    await expectReceipt('a', 'ok', 3);
    ({ journal } = await sandbox.control.wipeJournal(imei));
    await expectBoard({ connected: true });
    await dispense('a', 3);
    await expectBoard({ out: 6, payouts: [{ id: 'a' }, { id: 'a' }] });
  });
});

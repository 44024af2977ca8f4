import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BackDoor } from '#test/back-door';
import { dayWithRoomFor } from '#test/calendar';
import { eventually } from '#test/eventually';
import { makePdf } from '#test/pdf';
import { freePort } from '#test/ports';
import { type RunningStack, START_TIMEOUT_MS, startStack } from '#test/stack';
import { tempDir } from '#test/temp';
import type { Customer, PlacedOrder } from '../../cli/src/demo/customer.js';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { startPostgres } from '../../cli/src/servers/postgres.js';
import { urlOfDatabase } from '../../cli/src/servers/postgres-roles.js';
import { Client } from '../../services/admin/test/office.js';
import { commandFor, select } from './database.js';

// A backup is made in mid-business, the business goes on, and then the backup is restored.

jest.setTimeout(2 * START_TIMEOUT_MS);

const today = await dayWithRoomFor(240_000);
const PATIENT = { timeoutMs: 60_000, intervalMs: 100 };
const GROUNDS = { reason: 'After a restore', evidence: "The store's camera" };
const env = {
  OUTBOX_CONFIRM_MS: '200',
  SWEEP_INTERVAL_MS: '200',
  WECHAT_POLL_MIN_MS: '300',
  WECHAT_POLL_MAX_MS: '1000',
  RECONCILE_NOTICE_MS: '0',
  RECONCILE_WAIT_MS: '3000',
  COUNTER_MARGIN_MS: '0',
};

const dir = tempDir('backup');
const file = join(dir, 'my backup.dump');
const orders: Record<string, PlacedOrder> = {};
let stack: RunningStack;
let owner: Client;
let customer: Customer;

afterAll(() => stack?.stop());

async function start(home?: string) {
  stack = await startStack({ home, env });
  owner = new Client(stack.adminUrl, stack.adminToken);
  customer = await stack.logIn('mei');
}

const orderCoins = (board: number) =>
  eventually(() => customer.orderCoins(stack.boards[board].code, 10), PATIENT);
const pay = ({ payParams }: PlacedOrder) => stack.sandbox.pay(payParams.package);
const expectOrder = ({ orderNo }: PlacedOrder, expected: object) =>
  eventually(async () => expect(await stack.staffOrder(orderNo)).toMatchObject(expected), PATIENT);
const hasStep = (step: string) => ({
  timeline: expect.arrayContaining([expect.objectContaining({ step })]),
});

async function orderPrint(pages: number) {
  const { id } = await customer.upload({
    name: 'a.pdf',
    content: new Blob([await makePdf({ pages })]),
  });
  return eventually(() => customer.orderPrint(stack.printers[0].code, id), PATIENT);
}

async function setMaintenance(maintenance: boolean) {
  const { deviceId } = (await owner.get(`orders/${orders.queuedPrint.orderNo}`)).body;
  expect((await owner.put(`printers/${deviceId}/maintenance`, { maintenance })).status).toBe(200);
}

async function output() {
  const boards = await Promise.all(stack.boards.map(({ imei }) => stack.sandbox.board(imei)));
  const coins = boards.map(({ payouts }) => payouts.map((payout) => payout.coins));
  return { coins, pages: (await stack.printouts(0)).sort() };
}

/** With every service stopped, and PostgreSQL alone running. */
async function onDatabase(work: (adminUrl: string) => Promise<void>) {
  const supervisor = await Supervisor.open(tempDir('postgres-alone'));
  try {
    const options = { dir: join(stack.home, 'postgres'), port: await freePort() };
    await work((await startPostgres(supervisor, options)).adminUrl);
  } finally {
    await supervisor.stop();
  }
}

const countOrders = (url: string) => select(url, 'SELECT count(*)::int FROM scanvend_order.orders');
const databases = (url: string) =>
  select(url, `SELECT datname FROM pg_database WHERE datname LIKE '%scanvend' ORDER BY 1`);

it('makes a private backup while orders are at every stage, and overwrites none', async () => {
  await start();
  orders.finished = await orderCoins(0);
  await pay(orders.finished);
  await stack.settled(orders.finished.orderNo);

  orders.waitingCoins = await orderCoins(0);
  orders.unpaidCoins = await orderCoins(0);
  orders.jammed = await orderCoins(1);
  orders.queuedPrint = await orderPrint(1);
  orders.unpaidPrint = await orderPrint(2);
  orders.topUp = await customer.order({ machineCode: stack.boards[0].code, topUpId: 'top-up-20' });
  await setMaintenance(true);
  await stack.sandbox.adjustBoard(stack.boards[0].imei, { powered: false });
  await eventually(async () => {
    const machine = await customer.api.get(`/v1/machines/${stack.boards[0].code}`);
    expect(machine).toMatchObject({ available: false });
  }, PATIENT);
  await Promise.all([pay(orders.waitingCoins), pay(orders.queuedPrint)]);
  await expectOrder(orders.waitingCoins, hasStep('command_created'));
  await expectOrder(orders.queuedPrint, hasStep('job_queued'));

  const scanvend = await commandFor(new BackDoor(stack.home).url);
  expect(await scanvend('backup', file)).toMatchObject({ exitCode: 0, stderr: '' });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await scanvend('backup', file)).stderr).toContain('exists already');
  expect(readdirSync(dir)).toEqual(['my backup.dump']);

  expect(await scanvend('restore', file)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/Stop every service first.*scanvend_order/),
  });
});

it('goes on to deliver those orders, and one more', async () => {
  await stack.sandbox.adjustBoard(stack.boards[0].imei, { powered: true });
  await stack.sandbox.adjustBoard(stack.boards[1].imei, { jamAfter: 7 });
  await setMaintenance(false);
  orders.unknown = await orderCoins(0);
  const { unpaidCoins, jammed, unpaidPrint, topUp, unknown, waitingCoins, queuedPrint } = orders;
  await Promise.all([unpaidCoins, jammed, unpaidPrint, topUp, unknown].map(pay));

  for (const one of [waitingCoins, queuedPrint, unpaidCoins, unpaidPrint, topUp, unknown]) {
    await expectOrder(one, { fulfilment: 'delivered' });
  }
  await expectOrder(jammed, { refundedFen: 300 });
  expect(await output()).toEqual({ coins: [[10, 10, 10, 10], [7]], pages: [1, 2] });
  await stack.stop();
});

it('changes nothing for a damaged file, and keeps the database that a good one replaces', () =>
  onDatabase(async (adminUrl) => {
    const scanvend = await commandFor(adminUrl);
    const cut = join(dir, 'cut.dump');
    writeFileSync(cut, readFileSync(file).subarray(0, -200));

    expect(await scanvend('restore', cut)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/Nothing was restored.*end of file/s),
    });
    expect([await databases(adminUrl), await countOrders(adminUrl)]).toEqual([['scanvend'], [8]]);

    const { stdout, stderr } = await scanvend('restore', file);
    expect(stderr).toBe('');
    expect(stdout).toContain('Orders sent to review: 2. Unpaid ones that go there if paid: 4.');
    const [kept] = await databases(adminUrl);
    expect(stdout).toContain(`is now called ${kept}.`);
    expect(await countOrders(urlOfDatabase(adminUrl, kept))).toEqual([8]);
    expect(await countOrders(adminUrl)).toEqual([7]);
  }));

it('holds every order that was unfinished, though JetStream repeats all that it has', async () => {
  const store = join(stack.home, 'nats/store');
  const consumers = readdirSync(store, { recursive: true }).filter((path) => /\/obs$/.test(path));
  expect(consumers).toHaveLength(1);
  rmSync(join(store, consumers[0]), { recursive: true });

  await start(stack.home);

  const { finished, unknown, ...held } = orders;
  const review = { fulfilment: 'review', doubt: { cause: 'restored' }, refundedFen: 0 };
  for (const one of Object.values(held)) await expectOrder(one, review);
  expect((await owner.get('reviews')).body.items).toHaveLength(6);
  const unsure = { answer: 'unknown', basis: 'restored' };
  await expectOrder(held.waitingCoins, { questions: { sent: unsure, acted: unsure } });
  await expectOrder(held.jammed, hasStep('refund_mismatch'));
  await expectOrder(finished, { fulfilment: 'delivered' });
  expect((await owner.get(`orders/${unknown.orderNo}`)).status).toBe(404);
});

it('sells again, and puts out nothing but the new orders', async () => {
  await setMaintenance(false);
  await stack.sandbox.adjustBoard(stack.boards[1].imei, { state: 'ready' });
  // Each machine works in turn, so anything older would have come out first.
  for (const placed of [await orderCoins(0), await orderCoins(1), await orderPrint(3)]) {
    await pay(placed);
    await expectOrder(placed, { fulfilment: 'delivered', doubt: null });
  }

  const coins = [Array(5).fill(10), [7, 10]];
  expect(await output()).toEqual({ coins, pages: [1, 2, 3] });
});

it('refunds nothing twice when staff close them, and shows what only WeChat knows', async () => {
  const { waitingCoins, queuedPrint, unpaidCoins, unpaidPrint, topUp, jammed, unknown } = orders;
  for (const { orderNo } of [waitingCoins, queuedPrint, unpaidCoins, unpaidPrint, topUp]) {
    expect((await owner.confirm(`orders/${orderNo}/complete`, GROUNDS)).status).toBe(200);
  }
  await owner.confirm(`orders/${jammed.orderNo}/complete`, { ...GROUNDS, delivered: 7 });

  await expectOrder(jammed, { payment: 'partly_refunded', refundedFen: 300 });
  expect(await stack.sandbox.payment(jammed.payParams.package)).toMatchObject({ refundedFen: 300 });
  await eventually(async () => {
    const { body } = await owner.post('reconciliations', { date: today });
    expect(body.inFlight).toBe(0);
    // The boards' counters show the coins of the gap too.
    expect(body.differences.filter(({ kind }) => kind !== 'counter_differs')).toMatchObject([
      { kind: 'payment_not_recorded', orderNo: unknown.orderNo },
    ]);
  }, PATIENT);
});

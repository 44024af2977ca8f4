import { addDays, lastBilledDay, startOfDay } from '#libs/contracts';
import { BackDoor } from '#test/back-door';
import { dayWithRoomFor } from '#test/calendar';
import { eventually } from '#test/eventually';
import { makePdf } from '#test/pdf';
import { type RunningStack, START_TIMEOUT_MS, startStack } from '#test/stack';
import type { Customer, PlacedOrder } from '../../cli/src/demo/customer.js';
import { Client, problem } from '../../services/admin/test/office.js';
import { ScriptedBoard } from '../boards/scripted-board.js';

// One day's business on the whole stack. Faults are planted behind the services' backs.

jest.setTimeout(START_TIMEOUT_MS);

const today = await dayWithRoomFor(240_000);
const GROUNDS = { reason: 'The customer complained', evidence: 'Camera 2' };

let stack: RunningStack;
let door: BackDoor;
let owner: Client;
let customer: Customer;
let jammed: string;
let walletId: string;

beforeAll(async () => {
  stack = await startStack({
    env: {
      OUTBOX_CONFIRM_MS: '100',
      SWEEP_INTERVAL_MS: '200',
      RECONCILE_WAIT_MS: '3000',
      RECONCILE_INTERVAL_MS: '1000',
      RECONCILE_NOTICE_MS: '0',
      COUNTER_MARGIN_MS: '0',
      WECHAT_REFUND_GAP_MS: '100',
    },
  });
  door = new BackDoor(stack.home);
  owner = new Client(stack.adminUrl, stack.adminToken);
  customer = await stack.logIn('mei');
});
afterAll(() => stack?.stop());

const orderCoins = () => customer.orderCoins(stack.boards[0].code, 10);

async function buy({ orderNo, payParams }: PlacedOrder) {
  await stack.sandbox.pay(payParams.package);
  await stack.settled(orderNo);
  return orderNo;
}

function expectOrder(orderNo: string, expected: object) {
  return eventually(async () => expect(await stack.staffOrder(orderNo)).toMatchObject(expected), {
    timeoutMs: 60_000,
  });
}

/** Waits for a run that has judged every order, and finds exactly these. */
function expectDifferences(expected: object[]) {
  return eventually(async () => {
    const { body } = await owner.post('reconciliations', { date: today });
    expect(body).toMatchObject({ inFlight: 0, differenceCount: expected.length });
    const found = body.differences.toSorted((a, b) => a.kind.localeCompare(b.kind));
    expect(found).toMatchObject(expected);
    return found;
  });
}

async function repair({ id }: { id: string }) {
  await eventually(async () => {
    expect((await owner.post(`differences/${id}/repair`)).body.state).toBe('repaired');
  });
}

async function explain({ id }: { id: string }) {
  const { body } = await owner.confirm(`differences/${id}/explain`, { reason: 'Planted' });
  expect(body).toMatchObject({
    state: 'explained',
    explainedBy: 'Demo owner',
    explanation: 'Planted',
  });
}

async function balances(orderNo: string) {
  const rows = await door.query(
    `SELECT coalesce(nullif(party, ''), account), sum(amount_fen)::integer
     FROM scanvend_settlement.ledger_entry WHERE order_no = $1 GROUP BY 1`,
    orderNo,
  );
  return Object.fromEntries(rows.map(Object.values));
}

describe('a clean day', () => {
  it('has no differences, after sales and refunds of every kind', async () => {
    const file = { name: 'a.pdf', content: new Blob([await makePdf({ pages: 3 })]) };
    const { id } = await customer.upload(file);
    const print = await buy(await customer.orderPrint(stack.printers[0].code, id));
    await owner.confirm(`orders/${print}/refund-delivered`, GROUNDS);

    await stack.sandbox.adjustBoard(stack.boards[1].imei, { jamAfter: 7 });
    jammed = await buy(await customer.orderCoins(stack.boards[1].code, 10));
    await expectOrder(jammed, { refundedFen: 300 });
    await owner.confirm(`orders/${jammed}/refund-delivered`, { ...GROUNDS, amountFen: 200 });

    const machineCode = stack.boards[0].code;
    const topUp = await customer.order({ machineCode, topUpId: 'top-up-20' });
    await stack.sandbox.pay(topUp.payParams.package);
    await expectOrder(topUp.orderNo, { fulfilment: 'delivered' });
    const spend = await customer.order({ machineCode, walletCoins: 5 });
    await stack.settled(spend.orderNo);
    const { wallet } = await customer.api.get(`/v1/machines/${machineCode}`);
    await customer.api.post(`/v1/wallets/${wallet.id}/refund`, { expectedAmountFen: 1_500 });
    walletId = wallet.id;
    await orderCoins();

    await expectDifferences([]);
    await expectOrder(jammed, { refundedFen: 500 });
    await expectOrder(topUp.orderNo, { refundedFen: 1_500 });
    await expectOrder(print, { payment: 'refunded', earnings: Array(4).fill({ amountFen: 0 }) });
    await expectDifferences([]);
    expect(await balances(spend.orderNo)).toMatchObject({
      [wallet.id]: 500,
      'demo-district': -150,
    });
  });

  it('is booked as the manual works it out, however often it is reconciled', async () => {
    const runs = await Promise.all(
      [1, 2, 3].map(() => owner.post('reconciliations', { date: today })),
    );
    expect(runs.map(({ body }) => body.differences)).toEqual([[], [], []]);
    expect(await balances(jammed)).toEqual({
      wechat: 497,
      prepaid: 0,
      'demo-district': -150,
      'demo-city': -50,
      'demo-province': -25,
      operator: -275,
      fees: 3,
    });
  });

  it('shares an order as it was placed, although its machine has moved since', async () => {
    const move = (storeId: string) =>
      owner.confirm('machines/arcade-a1/move', { reason: 'Moved', storeId });
    const beneficiaries = async (orderNo: string) =>
      (await stack.staffOrder(orderNo)).earnings?.map(({ amountFen }) => amountFen);
    await owner.put('stores/own', { tenantId: 'demo', name: '=1+1' });

    const before = await orderCoins();
    await move('own');
    const after = await orderCoins();
    await move('store-a');
    expect(await beneficiaries(await buy(before))).toEqual([300, 100, 50, 550]);
    expect(await beneficiaries(await buy(after))).toEqual([1_000]);
    await expectDifferences([]);
  });

  it('counts an order whose payment is held up as in flight, and not as a difference', async () => {
    const { orderNo, payParams } = await orderCoins();
    await door.open(async (client) => {
      await client.query('BEGIN');
      await client.query('SELECT FROM scanvend_order.orders WHERE order_no = $1 FOR UPDATE', [
        orderNo,
      ]);
      await stack.sandbox.pay(payParams.package);
      const { body } = await owner.post('reconciliations', { date: today });
      expect(body).toMatchObject({ inFlight: 1, differences: [], complete: false });
    });
    await stack.settled(orderNo);
    await expectDifferences([]);
  });
});

describe('a planted difference', () => {
  it('in the earnings and the ledger is named, opened once, and repaired', async () => {
    const orderNo = await buy(await orderCoins());
    await expectDifferences([]);
    const before = await balances(orderNo);
    for (const table of ['ledger_entry', 'earning', 'sale']) {
      await door.query(`DELETE FROM scanvend_settlement.${table} WHERE order_no = $1`, orderNo);
    }

    const expected = [
      {
        comparison: 'earnings',
        orderNo,
        left: {
          source: 'order',
          says: 'demo-city ¥1.00, demo-district ¥3.00, demo-province ¥0.50, operator ¥5.50',
        },
        right: { source: 'ledger', says: 'nothing earned' },
        nextStep: expect.stringContaining('Repair this'),
        state: 'open',
      },
      {
        comparison: 'ledger',
        orderNo,
        left: { says: '¥10.00 received' },
        right: { says: '¥0.00 received' },
      },
    ];
    const found = await expectDifferences(expected);
    expect(await expectDifferences(expected)).toEqual(found);
    await eventually(async () => {
      const { items } = (await owner.get('alerts')).body;
      expect(items.filter(({ kind }) => kind === 'differences_found')).toMatchObject([
        { count: 1 },
      ]);
    });

    await repair(found[1]);
    await expectDifferences([]);
    expect(await balances(orderNo)).toEqual(before);
    expect(
      (await owner.get(`differences?orderNo=${orderNo}&state=repaired`)).body.items,
    ).toHaveLength(2);
    await eventually(async () => {
      const { items } = (await owner.get('alerts?kind=differences_found')).body;
      expect(items).toMatchObject([{ state: 'cleared' }]);
    });
  });

  it('between the bill and a payment that was never heard of is repaired by asking WeChat', async () => {
    const { orderNo, payParams } = await orderCoins();
    await door.query(
      `UPDATE scanvend_payment.attempt SET due_at = now() + interval '1 day' WHERE order_no = $1`,
      orderNo,
    );
    await stack.sandbox.pay(payParams.package, 0);

    const [difference] = await expectDifferences([
      {
        comparison: 'bill',
        kind: 'payment_not_recorded',
        orderNo,
        left: { source: 'bill', says: '¥10.00 paid' },
      },
    ]);
    await repair(difference);
    await stack.settled(orderNo);
    await expectDifferences([]);
  });

  it("in a refund's amount stays open until it is explained, and opens again if it changes", async () => {
    const setAmount = (fen: number) =>
      door.query(
        'UPDATE scanvend_payment.refund SET amount_fen = $2 WHERE refund_no = $1',
        `${jammed}R1`,
        fen,
      );
    const expected = (yuan: string) => [
      { kind: 'money_not_as_booked', orderNo: jammed },
      { comparison: 'payments', kind: 'order_refund_differs', left: { says: `${yuan} refunded` } },
      { comparison: 'bill', kind: 'refund_not_as_billed', right: { says: `${yuan} refunded` } },
    ];
    await setAmount(301);
    const found = await expectDifferences(expected('¥3.01'));
    expect((await owner.post(`differences/${found[2].id}/repair`)).body.state).toBe('open');
    for (const difference of found) await explain(difference);
    await expectDifferences([]);
    expect(await owner.confirm(`differences/${found[0].id}/explain`)).toEqual(
      problem(409, 'difference_closed'),
    );

    await setAmount(302);
    await expectDifferences(expected('¥3.02'));
    await setAmount(300);
    await expectDifferences([]);
  });

  it('between paid orders and their commands and jobs is never repaired by more output', async () => {
    const [{ order_no: print }] = await door.query(
      'DELETE FROM scanvend_print_dispatch.job RETURNING order_no',
    );
    const coins = await buy(await orderCoins());
    const setCount = (count: number) =>
      door.query(
        'UPDATE scanvend_device_command.command SET coins = $2 WHERE order_no = $1',
        coins,
        count,
      );
    await setCount(11);

    const [missing] = await expectDifferences([
      { comparison: 'requests', kind: 'output_missing', orderNo: print },
      { comparison: 'requests', kind: 'output_not_ordered', orderNo: coins },
    ]);
    await setCount(10);
    expect((await owner.post(`differences/${missing.id}/repair`)).body.state).toBe('open');
    await explain(missing);
    await expectDifferences([]);
    expect(await stack.printouts(0)).toEqual([3]);
  });

  it("between a board's result and its order is repaired, or left to a person", async () => {
    const orderNo = await buy(await orderCoins());
    const change = (columns: string) =>
      door.query(`UPDATE scanvend_order.orders SET ${columns} WHERE order_no = $1`, orderNo);
    await change('delivered = 9');
    await expectDifferences([
      {
        comparison: 'deliveries',
        kind: 'delivery_differs',
        orderNo,
        right: { says: 'delivered, with 9 of 10' },
      },
    ]);

    await change(`fulfilment = 'in_progress', delivered = 0, delivered_fen = 0, sold_fen = 0`);
    const [, unheard] = await expectDifferences([
      { kind: 'earnings_differ', orderNo },
      { comparison: 'deliveries', kind: 'result_not_recorded', orderNo },
    ]);
    await repair(unheard);
    await expectOrder(orderNo, { fulfilment: 'delivered', delivered: 10 });
    await expectDifferences([]);
  });

  it("in a wallet's balance or lots is found", async () => {
    const add = (coins: number) =>
      door.query('UPDATE scanvend_order.wallet SET available_coins = available_coins + $1', coins);
    await add(3);
    const [difference] = await expectDifferences([
      {
        comparison: 'wallets',
        subject: walletId,
        left: { says: '3 coins and 0 frozen, worth ¥0.00' },
        right: { says: '0 coins and 0 frozen, worth ¥0.00' },
      },
    ]);
    await add(-3);
    await repair(difference);

    const setLots = (coins: number) =>
      door.query('UPDATE scanvend_order.wallet_lot SET bonus_coins = $1', coins);
    await setLots(1);
    const [drift] = await expectDifferences([{ kind: 'wallet_lots_differ', subject: walletId }]);
    await setLots(0);
    await repair(drift);
  });

  it("in a board's counter is found", async () => {
    const { imei } = stack.boards[0];
    const { out } = await stack.sandbox.board(imei);
    const rotated = await owner.confirm(`boards/${imei}/rotate-secret`);
    const board = await ScriptedBoard.connect({
      imei,
      secret: rotated.body.secret,
      mqttUrl: stack.mqttUrl,
    });
    await board.say({ t: 'status', journal: 'j', state: 'ready', out: out + 2, cash: 0 });

    const [difference] = await expectDifferences([
      {
        comparison: 'counters',
        subject: `${imei} ${today}`,
        left: { source: 'board', says: `${out + 2} put out, from 0 to ${out + 2}` },
        right: { source: 'device-command', says: `${out} put out` },
      },
    ]);
    board.cut();
    await explain(difference);
    await expectDifferences([]);
  });
});

it('reconciles past days by itself, with no false alarm for orders across midnight', async () => {
  const later = lastBilledDay(new Date());
  const midnightMs = startOfDay(later).getTime();
  const [, skewed] = await door.copyOrders(
    [
      // Refunded after midnight; and paid before it by our record, but after it by the bill.
      { orderNo: jammed, from: new Date(midnightMs - 1) },
      { orderNo: jammed, from: new Date(midnightMs - 500), skewMs: 1_000 },
    ],
    async () => {
      const old = stack.currentPids().sandbox;
      process.kill(old, 'SIGTERM');
      await eventually(() => expect(stack.currentPids().sandbox ?? old).not.toBe(old));
      await eventually(() => stack.sandbox.faults());
    },
  );

  const clean = { complete: true, bill: 'final', orders: 2, differenceCount: 0 };
  await eventually(async () => {
    expect((await owner.get('reconciliations')).body.items.slice(-2)).toMatchObject([
      { date: later, ...clean },
      { date: addDays(later, -1), ...clean },
    ]);
  });
  expect((await owner.get(`differences?orderNo=${skewed}`)).body.items).toEqual([]);
  expect(await balances(skewed)).toMatchObject({ fees: 3 });
});

it('refuses what it cannot reconcile, and says why', async () => {
  const reconcile = (body: object) => owner.post('reconciliations', body);
  const platform = new Client(stack.adminUrl, stack.platformToken);

  expect(await reconcile({ date: '2026/12/1' })).toEqual(
    problem(400, 'invalid_date', 'YYYY-MM-DD'),
  );
  expect(await reconcile({ date: addDays(today, 2) })).toEqual(
    problem(400, 'invalid_date', 'not begun'),
  );
  expect(await reconcile({ date: addDays(today, -200) })).toEqual(
    problem(409, 'bill_refused', 'months ago'),
  );
  expect(await platform.post('reconciliations', { date: today })).toEqual(
    problem(400, 'invalid_request', 'tenantId'),
  );

  await platform.put('tenants/other', { name: 'Other' });
  expect(await reconcile({ date: today, tenantId: 'other' })).toEqual(
    problem(404, 'tenant_not_found'),
  );
  expect(
    (await platform.post('reconciliations', { date: today, tenantId: 'other' })).body,
  ).toMatchObject({
    bill: 'none',
    orders: 0,
  });
});

import {
  BillRowKind,
  Bills,
  dayOf,
  PaymentRecords,
  PaymentSucceeded,
  RefundSucceeded,
  sourceOf,
  toTimestamp,
  UnwantedPaymentReceived,
  UnwantedPaymentReturned,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { Fixture, MCH_ID } from './fixture.js';
import { ownMerchant } from './own-merchant.js';

const f = new Fixture();
const Source = sourceOf('payment');
const sql = (statement: string, ...values: unknown[]) =>
  f.service.database.query(statement, values);
/** In Beijing, in March 2026. */
const at = (time: string) => new Date(`2026-03-${time.replace(' ', 'T')}+08:00`);

async function read(tenantId: string, ...orderNos: string[]) {
  return (await f.bed.bus.demand(PaymentRecords.readPayments, { tenantId, orderNos })).payments;
}

async function active(tenantId: string, from: string, until: string) {
  const period = { from: toTimestamp(at(from)), until: toTimestamp(at(until)) };
  return (await f.bed.bus.demand(Source.listActiveOrders, { tenantId, ...period })).orderNos.sort();
}

async function reannounce(orderNo: string, tenantId: string = f.tenantId) {
  await f.bed.bus.demand(Source.reannounce, { tenantId, orderNo });
  await f.drain();
}

function expectUnwatched(table: string, orderNo: string) {
  const watched = `SELECT FROM ${table} WHERE order_no = $1 AND due_at IS NOT NULL`;
  return eventually(async () => expect(await sql(watched, orderNo)).toEqual([]));
}

// Some tests make sales and then ask for "today's" bill, so they must not straddle midnight.
function waitOutMidnight() {
  const soon = () => new Date(Date.now() + 30_000);
  return eventually(() => expect(dayOf(soon())).toBe(dayOf(new Date())), { timeoutMs: 40_000 });
}
beforeEach(waitOutMidnight);

describe('reading', () => {
  let own: Awaited<ReturnType<typeof ownMerchant>>;
  let orderNo: string;
  beforeAll(async () => {
    own = await ownMerchant(f);
    ({ orderNo } = await own.sell());
    await f.refund(orderNo, { tenantId: own.tenantId });
    await f.expectRefunded(orderNo, [300]);
  });
  beforeEach(() => sql('DELETE FROM bill'));

  async function backdate(paid: string, owed = paid, returned = owed) {
    await sql('UPDATE attempt SET paid_at = $2 WHERE order_no = $1', orderNo, at(paid));
    const refund = 'UPDATE refund SET created_at = $2, succeeded_at = $3 WHERE order_no = $1';
    await sql(refund, orderNo, at(owed), at(returned));
  }

  /** A day's bill that is `final`, that is `none` so far, or that was asked for at a time. */
  function hold(day: string, edition: string) {
    const isTime = /\d/.test(edition);
    return sql(
      'INSERT INTO bill (id, mch_id, bill_date, sha1, is_final, asked_at) VALUES ($1, $2, $3, $4, $5, $6)',
      ...[day, own.mchId, `2026-03-${day}`, isTime ? 'sha' : null, edition === 'final'],
      isTime ? at(edition) : new Date(),
    );
  }

  it.each([
    ['10 12:00:00', {}, false],
    ['10 12:00:00', { 10: 'final' }, true],
    ['10 12:00:00', { 10: 'none' }, false],
    ['10 12:00:00', { 10: '10 12:00:00.900' }, false],
    ['10 12:00:00', { 10: '10 12:00:01' }, true],
    ['10 23:59:30', { 10: 'final' }, false],
    ['10 23:59:30', { 10: 'final', 11: '11 00:05:00' }, true],
    ['11 00:00:30', { 11: 'final' }, false],
    ['11 00:01:00', { 11: 'final' }, true],
  ])('of a payment at %s, with the bills %j, has a row due: %s', async (paid, bills, billIsDue) => {
    await backdate(paid);
    for (const [day, edition] of Object.entries(bills)) await hold(day, edition);

    expect(await read(own.tenantId, orderNo)).toMatchObject([{ received: [{ billIsDue }] }]);
  });

  it.each([
    [{ 10: 'final', 12: 'final' }, false],
    [{ 10: 'final', 11: 'final', 12: '12 08:00:00' }, false],
    [{ 10: 'final', 11: 'final', 12: '12 10:00:00' }, true],
  ])(
    'of a refund that took two days, with the bills %j, has a row due: %s',
    async (bills, billIsDue) => {
      await backdate('09 12:00:00', '10 12:00:00', '12 09:00:00');
      for (const [day, edition] of Object.entries(bills)) await hold(day, edition);

      expect(await read(own.tenantId, orderNo)).toMatchObject([{ refunds: [{ billIsDue }] }]);
    },
  );

  it("finds an order by each of its times, and a bill's row by its attempt or else its app", async () => {
    await backdate('09 00:00:00', '10 12:00:00', '12 09:00:00');
    await hold('14', 'final');
    const elsewhere = (await f.paid()).orderNo;
    const rows = [
      [orderNo, 'wxother'],
      ['STRANGER-2', own.appId],
      ['TEA', 'wxother'],
      [elsewhere, own.appId],
    ];
    for (const [position, [number, appId]] of rows.entries()) {
      await sql(
        `INSERT INTO bill_row (bill_id, mch_id, position, kind, at, app_id, transaction_id, out_trade_no,
                               amount_fen, settled_fen, fee_fen, description)
         VALUES ('14', $1, $2, 'payment', $3, $4, '42', $5, 1000, 1000, 6, '')`,
        ...[own.mchId, position, at('14 12:00:00'), appId, number],
      );
    }

    const days = ['08', '09', '10', '11', '12', '14'];
    expect(
      await Promise.all(days.map((day) => active(own.tenantId, `${day} 00:00`, `${day} 24:00`))),
    ).toEqual([[], [orderNo], [orderNo], [], [orderNo], [orderNo, elsewhere, 'STRANGER-2'].sort()]);
    const row = { at: toTimestamp(at('14 12:00:00')), amountFen: 1000n, feeFen: 6n };
    expect(
      await read(own.tenantId, orderNo, 'STRANGER-2', 'TEA', elsewhere, 'NONE', orderNo),
    ).toMatchObject([
      { orderNo, received: [{ wanted: true }], billRows: [row] },
      { orderNo: 'STRANGER-2', received: [], billRows: [row] },
      { orderNo: elsewhere, received: [], billRows: [row] },
    ]);
    expect(await active(f.tenantId, '01 00:00', '31 00:00')).toEqual([]);
    expect(await read(f.tenantId, orderNo, 'STRANGER-2')).toEqual([]);
  });

  it('notes when a bill was asked for, also if it has not changed', async () => {
    const fetch = () =>
      f.bed.bus.demand(Bills.fetchBills, { tenantId: own.tenantId, date: dayOf(new Date()) });
    await own.sell();
    const { bills } = await fetch();
    const before = new Date();

    expect((await fetch()).bills).toEqual(bills);
    expect(await sql('SELECT FROM bill WHERE asked_at >= $1', before)).toHaveLength(1);
  });

  it('refuses too many orders', async () => {
    const request = { tenantId: own.tenantId, orderNos: Array(201).fill('A') };
    expect(await f.bed.bus.call(PaymentRecords.readPayments, request)).toMatchObject({
      code: 'invalid_page',
    });
  });
});

it('finds a closed attempt that was paid, keeps its rows with the order, and says it all again', async () => {
  const first = await f.payable();
  const { orderNo } = first;
  await f.wechat.closeOrder(first.payPackage);
  await f.wechat.pay((await f.payable(first.order)).payPackage);
  await f.refund(orderNo);
  await f.expectRefunded(orderNo, [300]);
  await expectUnwatched('attempt', orderNo);
  await f.wechat.pay(first.payPackage, 0, { despiteClose: true });
  await f.bed.bus.demand(Bills.fetchBills, { tenantId: f.tenantId, date: dayOf(new Date()) });
  const [{ billRows, received }] = await read(f.tenantId, orderNo);
  expect(received).toMatchObject([{ outTradeNo: `${orderNo}-2` }]);
  expect(billRows).toContainEqual(
    expect.objectContaining({ kind: BillRowKind.PAYMENT, outTradeNo: orderNo }),
  );
  expect(billRows).toContainEqual(expect.objectContaining({ outTradeNo: `${orderNo}-2` }));
  expect(await read(f.tenantId, `${orderNo}-2`)).toEqual([]);

  await reannounce(orderNo);
  await eventually(() =>
    expect(f.bed.events(UnwantedPaymentReturned, { orderNo })).toHaveLength(1),
  );
  await reannounce(orderNo, 'another');
  await reannounce(orderNo);

  for (const [event, times] of [
    [PaymentSucceeded, 3],
    [RefundSucceeded, 3],
    [UnwantedPaymentReceived, 2],
    [UnwantedPaymentReturned, 2],
  ] as const) {
    const events = f.bed.events(event, { orderNo });
    expect(events).toEqual(Array(times).fill(events[0]));
  }
  const [{ succeeded_at }] = await sql(
    'SELECT succeeded_at FROM refund WHERE refund_no = $1',
    `${orderNo}R1`,
  );
  expect(f.bed.events(RefundSucceeded, { orderNo })[0].succeededAt).toEqual(
    toTimestamp(succeeded_at),
  );
  expect(await read(f.tenantId, orderNo)).toMatchObject([
    {
      received: [{ wanted: false, amountFen: 1000 }, { wanted: true }],
      refunds: [
        { refundNo: `${orderNo}R1`, askedByOrder: true, succeeded: true, closedNos: [] },
        { refundNo: `${orderNo}X1`, askedByOrder: false, amountFen: 1000 },
      ],
    },
  ]);
});

it('looks once more at a refund that WeChat has closed, and does not send it again', async () => {
  await f.wechat.adjustMerchant(MCH_ID, { refunds: 'closed' });
  const { orderNo } = await f.paid();
  const refundNo = `${orderNo}R1`;
  await f.refund(orderNo);
  await f.expectAlert(refundNo, 'refund_stuck', 'CLOSED');
  // A turn that a notification has overtaken would pass for the further look.
  const busy = 'SELECT FROM refund WHERE order_no = $1 AND busy_until IS NOT NULL';
  await eventually(async () => expect(await sql(busy, orderNo)).toEqual([]));
  const asked = (await f.received('refund_query', `${refundNo}-3`)).length;

  await reannounce(orderNo);

  await expectUnwatched('refund', orderNo);
  expect((await f.received('refund_query', `${refundNo}-3`)).length).toBeGreaterThan(asked);
  expect(await f.received('refund', orderNo)).toHaveLength(3);
  expect((await read(f.tenantId, orderNo))[0].refunds).toMatchObject([
    {
      outRefundNo: `${refundNo}-3`,
      closedNos: [refundNo, `${refundNo}-2`],
      succeeded: false,
      billIsDue: false,
    },
  ]);
});

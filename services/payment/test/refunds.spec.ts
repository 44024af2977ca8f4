import { Payments, RefundProgress } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { ALWAYS, Fixture, MCH_ID, NEVER_MS, type Trouble } from './fixture.js';

const f = new Fixture({ WECHAT_OVERDUE_MS: NEVER_MS });

it('pays a refund once, however often it is requested', async () => {
  const { orderNo, payPackage } = await f.paid();
  await Promise.all([f.refund(orderNo), f.refund(orderNo), f.refund(orderNo)]);
  await f.expectRefunded(orderNo, [300]);
  await f.refund(orderNo);
  expect(await f.notify(f.refundNotice(orderNo, 'SUCCESS'))).toEqual({ status: 204 });

  expect(await f.refunded(orderNo)).toEqual([300]);
  expect(await f.wechat.payment(payPackage)).toMatchObject({ refundedFen: 300 });
  expect(await f.received('refund', orderNo)).toHaveLength(1);
  expect(await f.alerts(`${orderNo}R1`)).toEqual([]);
});

it('learns of success from a query alone', async () => {
  await f.wechat.adjustMerchant(MCH_ID, { refundNotifications: 0 });
  const { orderNo } = await f.paid();
  await f.refund(orderNo, { reason: `🙏${'歉'.repeat(40)}` });
  await f.expectRefunded(orderNo, [300]);
  expect(await f.steps(orderNo)).toEqual(
    expect.arrayContaining(['refund_accepted', 'refund_paid']),
  );
});

it('refunds in full a payment of which a coupon paid a part', async () => {
  const { orderNo, payPackage } = await f.payable();
  await f.wechat.pay(payPackage, 1, { couponFen: 400 });
  await f.refund(orderNo, { amountFen: 1000, reason: '' });
  await f.expectRefunded(orderNo, [1000]);
  expect(await f.wechat.payment(payPackage)).toMatchObject({ refundedFen: 1000 });
});

it.each<[string, Trouble]>([
  ['a lost reply', { effect: 'lose' }],
  ['a lost request', { effect: 'lose_request' }],
  ['a repeated request', { effect: 'repeat' }],
  ['a 429', { effect: 'error', code: 'FREQUENCY_LIMITED' }],
])('makes one refund after %s', async (_, trouble) => {
  await f.wechat.adjustMerchant(MCH_ID, { refundNotifications: 0 });
  const { orderNo, payPackage } = await f.paid();
  await f.wechat.addFault({ on: 'refund', match: orderNo, times: 2, ...trouble });
  await f.refund(orderNo);

  await f.expectRefunded(orderNo, [300]);
  expect((await f.wechat.payment(payPackage)).refunds).toHaveLength(1);
  expect(new Set(f.wire.requests('refund', orderNo).map(({ body }) => body)).size).toBe(1);
  expect(await f.alerts(`${orderNo}R1`)).toEqual([]);
});

it('finds a refund that WeChat accepted once and refuses when it comes again', async () => {
  await f.wechat.adjustMerchant(MCH_ID, { refundNotifications: 0 });
  const { orderNo: match } = await f.paid();
  await f.wechat.addFault({ on: 'refund', effect: 'lose', match });
  await f.wechat.addFault({
    on: 'refund',
    effect: 'error',
    code: 'INVALID_REQUEST',
    match,
    times: ALWAYS,
  });
  await f.refund(match);

  await f.expectRefunded(match, [300]);
  expect(await f.alerts(`${match}R1`)).toEqual([]);
});

it('never refunds more than was paid, even when asked all at once', async () => {
  await f.restart({ WECHAT_REFUND_GAP_MS: NEVER_MS });
  const { database } = f.service;
  const { orderNo, payPackage } = await f.paid();
  const numbers = [1, 2, 3, 4].map((n) => `${orderNo}R${n}`);
  await Promise.all(numbers.map((refundNo) => f.refund(orderNo, { refundNo, amountFen: 500 })));

  // WeChat answers 429 to a refund that follows another too soon, so the second waits out the gap.
  await f.expectRefunded(orderNo, [500]);
  const putOff = `SELECT FROM refund WHERE order_no = $1 AND due_at > now() + interval '50 min'`;
  await eventually(async () => expect(await database.query(putOff, [orderNo])).toHaveLength(1));
  expect(await f.received('refund', orderNo)).toMatchObject([{ status: 200 }]);

  const endGap = 'UPDATE attempt SET next_refund_at = now() WHERE order_no = $1';
  const bringForward = `UPDATE refund SET due_at = now() WHERE order_no = $1 AND state = 'owed'`;
  await eventually(async () => {
    for (const statement of [endGap, bringForward]) await database.query(statement, [orderNo]);
    expect(await f.refunded(orderNo)).toEqual([500, 500]);
  });
  expect(await f.wechat.payment(payPackage)).toMatchObject({ refundedFen: 1000 });
  const taken = (await f.received('refund', orderNo)).filter(({ status }) => status !== 429);
  expect(taken).toMatchObject([{ status: 200 }, { status: 200 }]);
  const alerts = await Promise.all(numbers.map((refundNo) => f.alerts(refundNo)));
  expect(alerts.flat().map(({ kind }) => kind)).toEqual(['refund_rejected', 'refund_rejected']);
  await f.restart();
});

it('sends nothing for an order that is unpaid, or that another tenant was paid for', async () => {
  const [unpaid, paid] = [await f.payable(), await f.paid()];
  await f.refund(unpaid.orderNo);
  await f.refund(paid.orderNo, { tenantId: 'another' });

  for (const { orderNo } of [unpaid, paid]) {
    await f.expectAlert(`${orderNo}R1`, 'refund_rejected', 'no payment');
    expect(await f.received('refund', orderNo)).toEqual([]);
  }
});

it('rejects a known refund number with another amount', async () => {
  const { orderNo } = await f.paid();
  await f.refund(orderNo);
  await f.refund(orderNo, { amountFen: 400 });

  await f.expectAlert(`${orderNo}R1`, 'refund_rejected', 'another refund');
  await f.expectRefunded(orderNo, [300]);
  expect(await f.received('refund', orderNo)).toHaveLength(1);
});

it('lets a refund go ahead of one that WeChat keeps refusing', async () => {
  const { orderNo } = await f.paid();
  const match = `${orderNo}R1`;
  await f.wechat.addFault({
    on: 'refund',
    effect: 'error',
    code: 'NOT_ENOUGH',
    match,
    times: ALWAYS,
  });
  await f.refund(orderNo, { amountFen: 900 });
  await f.expectAlert(match, 'refund_stuck', 'NOT_ENOUGH');

  await f.refund(orderNo, { refundNo: `${orderNo}R2`, amountFen: 100 });
  await f.expectRefunded(orderNo, [100]);
  expect(await f.owed(orderNo)).toMatchObject([{ amountFen: 900 }]);
});

it.each([0, 1])(
  'follows PROCESSING and ABNORMAL to the end, with %d notifications',
  async (refundNotifications) => {
    await f.wechat.adjustMerchant(MCH_ID, { refunds: 'processing', refundNotifications });
    const { orderNo, payPackage } = await f.paid();
    const refundNo = `${orderNo}R1`;
    await f.refund(orderNo);
    await eventually(async () => {
      expect(await f.owed(orderNo)).toMatchObject([{ refundNo, state: RefundProgress.PROCESSING }]);
    });

    await f.wechat.settleRefund(refundNo, { status: 'ABNORMAL' });
    await f.expectAlert(refundNo, 'refund_stuck', 'ABNORMAL');
    expect(await f.bed.bus.demand(Payments.retryRefund, { refundNo })).toMatchObject({
      refund: { state: RefundProgress.ABNORMAL, outRefundNo: refundNo },
    });
    expect(await f.refunded(orderNo)).toEqual([]);

    await f.wechat.settleRefund(refundNo, { status: 'SUCCESS' });
    await f.expectRefunded(orderNo, [300]);
    expect((await f.wechat.payment(payPackage)).refunds).toHaveLength(1);
    expect(await f.owed(orderNo)).toEqual([]);
  },
);

it.each([
  [409, 'refund_mismatch', { amount: { total: 1000, refund: 200 } }],
  [404, 'unknown_refund', { out_refund_no: 'ELSEWHERE' }],
])('answers %d %s to a notification that does not fit', async (status, code, changes) => {
  const { orderNo } = await f.paid();
  await f.wechat.addFault({ on: 'refund', effect: 'lose_request', match: orderNo, times: ALWAYS });
  await f.refund(orderNo);

  expect(await f.notify(f.refundNotice(orderNo, 'SUCCESS', changes))).toMatchObject({
    status,
    problem: { code },
  });
  expect(await f.refunded(orderNo)).toEqual([]);
});

it('tells staff when WeChat stays silent, and still owes the refund after a restart', async () => {
  await f.restart({ WECHAT_OVERDUE_MS: '10' });
  const { orderNo } = await f.paid();
  await f.wechat.addFault({
    on: 'refund',
    effect: 'error',
    status: 503,
    match: orderNo,
    times: ALWAYS,
  });
  await f.refund(orderNo);
  await f.expectAlert(`${orderNo}R1`, 'refund_stuck', 'no answer');

  await f.service.stop();
  await f.wechat.clearFaults();
  await f.restart();
  await f.expectRefunded(orderNo, [300]);
  expect(await f.owed(orderNo)).toEqual([]);
});

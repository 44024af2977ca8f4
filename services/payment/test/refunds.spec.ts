import { type Fields, RefundRequested, RefundSucceeded } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { Fixture, MCH_ID, NEVER_MS } from './fixture.js';
import { errorReply, type Fault, lostReply, probeSignature, unreachable } from './wire.js';

const f = new Fixture({ WECHAT_OVERDUE_MS: NEVER_MS });

function refund(orderNo: string, changes: Partial<Fields<RefundRequested>> = {}) {
  const request = { refundNo: `${orderNo}R1`, orderNo, tenantId: f.tenantId, amountFen: 300 };
  return f.bed.deliver(f.service, RefundRequested, { ...request, reason: '未出币', ...changes });
}

async function refunded(orderNo: string): Promise<number[]> {
  await f.drain();
  return f.bed.events(RefundSucceeded, { orderNo }).map(({ amountFen }) => amountFen);
}

const expectRefunded = (orderNo: string, amountsFen: number[]) =>
  eventually(async () => expect(await refunded(orderNo)).toEqual(amountsFen));

const expectAlert = (refundNo: string, kind: string, words: string) =>
  eventually(async () => {
    expect(await f.alerts(refundNo)).toMatchObject([
      { kind, message: expect.stringContaining(words) },
    ]);
  });

function notify(orderNo: string, status: string, changes: object = {}) {
  const resource = {
    mchid: MCH_ID,
    out_trade_no: orderNo,
    out_refund_no: `${orderNo}R1`,
    refund_id: '500001',
    refund_status: status,
    amount: { total: 1000, refund: 300 },
    ...changes,
  };
  return f.notify(f.notice(`REFUND.${status}`, resource));
}

/** WeChat says that it has the refund, but the sandbox never hears of it and so never notifies. */
function pretend(orderNo: string, status: string): Fault {
  const body = JSON.stringify({
    out_trade_no: orderNo,
    out_refund_no: `${orderNo}R1`,
    refund_id: '500001',
    status,
    amount: { refund: 300 },
  });
  return () => ({ status: 200, body, headers: f.sign(body) });
}

it('pays a refund once, however often it is requested', async () => {
  const { orderNo, payPackage } = await f.paid();
  await Promise.all([refund(orderNo), refund(orderNo), refund(orderNo)]);
  await expectRefunded(orderNo, [300]);
  await refund(orderNo);
  expect(await notify(orderNo, 'SUCCESS')).toEqual({ status: 204 });

  expect(await refunded(orderNo)).toEqual([300]);
  expect(await f.wechat.payment(payPackage)).toMatchObject({ refundedFen: 300 });
  expect(f.wire.requests('refund', orderNo)).toHaveLength(1);
  expect(await f.alerts(`${orderNo}R1`)).toEqual([]);
});

it('learns of success from the notification alone', async () => {
  const { orderNo } = await f.paid();
  f.wire.spoil('queryRefund', orderNo, unreachable);
  await refund(orderNo, { reason: `🙏${'歉'.repeat(40)}` });
  await expectRefunded(orderNo, [300]);
});

it('learns of success from a query alone', async () => {
  // Nothing listens on the port that the notifications go to.
  await f.restart({ PORT: '' });
  const { orderNo, payPackage } = await f.payable();
  await f.wechat.pay(payPackage, 0);
  await eventually(async () => expect((await f.announced(orderNo)).succeeded).toHaveLength(1));
  await refund(orderNo, { reason: '' });
  await expectRefunded(orderNo, [300]);
  await f.restart();
});

it.each<[string, Fault]>([
  ['a probe signature', probeSignature],
  ['a lost reply', lostReply],
  ['a lost request', unreachable],
  ['a 429', errorReply(429, 'FREQUENCY_LIMITED')],
  [
    'a refusal of what was accepted',
    (forward) => forward().then(() => errorReply(400, 'X')(forward)),
  ],
])('makes one refund after %s', async (_, fault) => {
  const { orderNo, payPackage } = await f.paid();
  f.wire.spoil('refund', orderNo, fault, 2);
  await refund(orderNo);

  await expectRefunded(orderNo, [300]);
  expect((await f.wechat.payment(payPackage)).refunds).toHaveLength(1);
  expect(new Set(f.wire.requests('refund', orderNo).map(({ body }) => body)).size).toBe(1);
  expect(await f.alerts(`${orderNo}R1`)).toEqual([]);
});

it('never refunds more than was paid, even when asked all at once', async () => {
  const { orderNo, payPackage } = await f.paid();
  const numbers = [1, 2, 3, 4].map((n) => `${orderNo}R${n}`);
  await Promise.all(numbers.map((refundNo) => refund(orderNo, { refundNo, amountFen: 500 })));

  await expectRefunded(orderNo, [500, 500]);
  expect(await f.wechat.payment(payPackage)).toMatchObject({ refundedFen: 1000 });
  const alerts = await Promise.all(numbers.map((refundNo) => f.alerts(refundNo)));
  expect(alerts.flat().map(({ kind }) => kind)).toEqual(['refund_rejected', 'refund_rejected']);
});

it('sends nothing for an order that is unpaid, or that another tenant was paid for', async () => {
  const [unpaid, paid] = [await f.payable(), await f.paid()];
  await refund(unpaid.orderNo);
  await refund(paid.orderNo, { tenantId: 'another' });

  for (const { orderNo } of [unpaid, paid]) {
    await expectAlert(`${orderNo}R1`, 'refund_rejected', 'no payment');
    expect(f.wire.requests('refund', orderNo)).toEqual([]);
  }
});

it('rejects a known refund number with another amount', async () => {
  const { orderNo } = await f.paid();
  await refund(orderNo);
  await refund(orderNo, { amountFen: 400 });

  await expectAlert(`${orderNo}R1`, 'refund_rejected', 'another refund');
  await expectRefunded(orderNo, [300]);
});

it('tells staff once that the balance is too low, and pays when it has been topped up', async () => {
  const { orderNo } = await f.paid();
  const topUp = f.wire.spoil('refund', orderNo, errorReply(403, 'NOT_ENOUGH'));
  await refund(orderNo);
  await eventually(() => expect(f.wire.requests('refund', orderNo).length).toBeGreaterThan(2));
  await expectAlert(`${orderNo}R1`, 'refund_stuck', 'NOT_ENOUGH');
  expect(await refunded(orderNo)).toEqual([]);

  topUp();
  await expectRefunded(orderNo, [300]);
});

it.each(['ABNORMAL', 'CLOSED'])('keeps a refund owed that WeChat calls %s', async (status) => {
  const { orderNo } = await f.paid();
  f.wire.spoil('refund', orderNo, pretend(orderNo, 'PROCESSING'));
  f.wire.spoil('queryRefund', orderNo, pretend(orderNo, status));
  await refund(orderNo);
  await expectAlert(`${orderNo}R1`, 'refund_stuck', status);

  expect(await notify(orderNo, status)).toEqual({ status: 204 });
  await expectAlert(`${orderNo}R1`, 'refund_stuck', status);
  expect(await refunded(orderNo)).toEqual([]);
});

it('follows an abnormal refund until someone has settled it', async () => {
  const { orderNo } = await f.paid();
  f.wire.spoil('refund', orderNo, pretend(orderNo, 'ABNORMAL'));
  f.wire.spoil('queryRefund', orderNo, pretend(orderNo, 'ABNORMAL'), 1);
  f.wire.spoil('queryRefund', orderNo, pretend(orderNo, 'SUCCESS'));
  await refund(orderNo);
  await expectRefunded(orderNo, [300]);
});

it.each([
  [400, 'unreadable_notification', { refund_status: undefined, status: 'SUCCESS' }],
  [409, 'refund_mismatch', { amount: { total: 1000, refund: 200 } }],
  [404, 'unknown_refund', { out_refund_no: 'ELSEWHERE' }],
])('answers %d %s to a notification that does not fit', async (status, code, changes) => {
  const { orderNo } = await f.paid();
  f.wire.spoil('refund', orderNo, unreachable);
  await refund(orderNo);

  expect(await notify(orderNo, 'SUCCESS', changes)).toMatchObject({ status, problem: { code } });
  expect(await refunded(orderNo)).toEqual([]);
});

it('tells staff when WeChat stays silent, and still owes the refund after a restart', async () => {
  await f.restart({ WECHAT_OVERDUE_MS: '10' });
  const { orderNo } = await f.paid();
  const mend = f.wire.spoil('refund', orderNo, errorReply(503, 'SYSTEM_ERROR'));
  await refund(orderNo);
  await expectAlert(`${orderNo}R1`, 'refund_stuck', 'no answer');

  await f.service.stop();
  mend();
  await f.restart();
  await expectRefunded(orderNo, [300]);
});

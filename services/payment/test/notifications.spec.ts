import { randomInt, randomUUID } from 'node:crypto';
import { Payments, toDate } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { APP_ID, Fixture, MCH_ID, NEVER_MS } from './fixture.js';

// No query runs, so whatever is learnt here came by notification.
const f = new Fixture({ WECHAT_POLL_MIN_MS: NEVER_MS });

function paidNotice(orderNo: string, changes: object = {}, mchId = MCH_ID) {
  const trade = {
    mchid: mchId,
    appid: APP_ID,
    out_trade_no: orderNo,
    transaction_id: `42${randomInt(2 ** 47)}`,
    trade_state: 'SUCCESS',
    success_time: '2026-12-25T13:29:35+08:00',
    amount: { total: 1000, payer_total: 1000, currency: 'CNY' },
    ...changes,
  };
  return f.notice('TRANSACTION.SUCCESS', trade, mchId);
}

it('announces one payment for five simultaneous copies, and accepts them all', async () => {
  const { orderNo, payPackage } = await f.payable();
  const { deliveries, transactionId } = await f.wechat.pay(payPackage, 5);

  expect(deliveries).toEqual(Array(5).fill({ status: 204 }));
  expect((await f.announced(orderNo)).succeeded).toMatchObject([
    { tenantId: f.tenantId, transactionId, amountFen: 1000 },
  ]);
  expect(await f.steps(orderNo)).toEqual(['payment_opened', 'payment_received']);
});

it('verifies the bytes as they came, and counts a coupon as paid', async () => {
  const { orderNo } = await f.payable();
  const notice = paidNotice(orderNo, { amount: { total: 1000, payer_total: 1, currency: 'CNY' } });

  expect(notice.body).toContain('\n\t ');
  expect(await f.notify(notice)).toEqual({ status: 204 });
  const [succeeded] = (await f.announced(orderNo)).succeeded;
  expect(succeeded.amountFen).toBe(1000);
  expect(toDate(succeeded.paidAt)).toEqual(new Date('2026-12-25T05:29:35Z'));
});

type Notice = ReturnType<typeof paidNotice>;
const withHeader = (name: string, value: string) => (notice: Notice) => ({
  ...notice,
  headers: { ...notice.headers, [name]: value },
});
const resigned = (edit: (body: string) => string) => (notice: Notice) => {
  const body = edit(notice.body);
  return { ...notice, body, headers: f.sign(body) };
};

it.each<[number, string, (notice: Notice) => Notice]>([
  [403, 'invalid_signature', withHeader('Wechatpay-Signature', 'WECHATPAY/SIGNTEST/abc')],
  [403, 'invalid_signature', (notice) => ({ ...notice, body: `${notice.body} ` })],
  [403, 'invalid_signature', (notice) => ({ ...notice, body: '' })],
  [403, 'stale_notification', withHeader('Wechatpay-Timestamp', '1700000000')],
  [403, 'stale_notification', withHeader('Wechatpay-Timestamp', '9700000000')],
  [403, 'unknown_wechat_key', withHeader('Wechatpay-Serial', 'PUB_KEY_ID_1')],
  [400, 'unsigned_notification', withHeader('Wechatpay-Timestamp', 'now')],
  [400, 'unsigned_notification', (notice) => ({ ...notice, headers: {} })],
  [400, 'unreadable_notification', resigned((body) => body.replace('"nonce": "', '"nonce": "x'))],
  [400, 'unreadable_notification', resigned((body) => body.replace('TRANSACTION', 'REFUND'))],
  [400, 'unreadable_notification', resigned(() => '{}')],
  [404, 'merchant_not_found', (notice) => ({ ...notice, mchId: '404' })],
])(
  'answers %d %s, changes nothing, and then takes a good one (%#)',
  async (status, code, spoil) => {
    const { orderNo } = await f.payable();
    const notice = paidNotice(orderNo);

    expect(await f.notify(spoil(notice))).toMatchObject({
      status,
      problem: { status, code, message: expect.any(String) },
    });
    expect((await f.announced(orderNo)).succeeded).toEqual([]);

    expect(await f.notify(notice)).toEqual({ status: 204 });
    expect((await f.announced(orderNo)).succeeded).toHaveLength(1);
  },
);

it('raises one alert for a run of notifications under an unknown key', async () => {
  await f.bed.bus.demand(Payments.registerMerchant, {
    ...(await f.wechat.putMerchant('3', 'wx3')),
    tenantId: f.tenantId,
  });
  for (const serial of ['AA', 'BB', 'CC']) {
    await f.notify(withHeader('Wechatpay-Serial', serial)(paidNotice('PO0000', {}, '3')));
  }
  expect(await f.alerts('3')).toMatchObject([{ kind: 'unknown_wechat_key' }]);
});

it.each([
  ['amount 999', { amount: { total: 999, payer_total: 1000, currency: 'CNY' } }],
  ['currency USD', { amount: { total: 1000, currency: 'USD' } }],
  ['app wx9', { appid: 'wx9' }],
  ['merchant 9', { mchid: '9' }],
])('delivers nothing for %s, and raises one alert', async (cause, changes) => {
  const { orderNo } = await f.payable();
  const notice = paidNotice(orderNo, changes);

  expect(await f.notify(notice)).toMatchObject({ status: 409 });
  expect(await f.notify(notice)).toMatchObject({ status: 409 });
  expect((await f.announced(orderNo)).succeeded).toEqual([]);
  expect(await f.alerts(orderNo)).toMatchObject([
    { kind: 'payment_mismatch', tenantId: f.tenantId, message: expect.stringContaining(cause) },
  ]);
});

it("does not let one tenant's keys pay another tenant's order", async () => {
  const other = { ...(await f.wechat.putMerchant('2', 'wx2')), tenantId: randomUUID() };
  await f.bed.bus.demand(Payments.registerMerchant, other);
  const { orderNo } = await f.payable();

  expect(await f.notify(paidNotice(orderNo, { mchid: MCH_ID }, '2'))).toMatchObject({
    status: 404,
  });
  expect((await f.announced(orderNo)).succeeded).toEqual([]);
  expect(await f.alerts(orderNo)).toMatchObject([
    { kind: 'unknown_payment', tenantId: other.tenantId },
  ]);
});

it('answers while NATS is down, and announces the payment when it is back', async () => {
  const { orderNo, payPackage } = await f.payable();
  await f.bed.hub.pause();
  expect((await f.wechat.pay(payPackage)).deliveries).toEqual([{ status: 204 }]);

  // The test sees only what is sent after it has reconnected itself.
  await f.service.stop();
  await f.bed.hub.resume();
  await eventually(() => f.bed.link.connection.flush());
  await f.restart();
  expect((await f.announced(orderNo)).succeeded).toHaveLength(1);
});

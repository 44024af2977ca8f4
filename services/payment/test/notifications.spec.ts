import { randomUUID } from 'node:crypto';
import { Payments, toDate } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { Accounts } from '../src/merchants/accounts.js';
import { Fixture, MCH_ID, NEVER_MS } from './fixture.js';

// No query runs by the clock, so a payment that is learnt of here came by notification.
const f = new Fixture({ WECHAT_POLL_MIN_MS: NEVER_MS });

it('announces what WeChat reports, and counts a coupon as paid', async () => {
  const { orderNo, payPackage } = await f.payable();
  const { transactionId } = await f.wechat.pay(payPackage, 1, { couponFen: 999 });

  expect((await f.announced(orderNo)).succeeded).toMatchObject([
    { tenantId: f.tenantId, transactionId, amountFen: 1000 },
  ]);
  expect(await f.steps(orderNo)).toEqual(['payment_opened', 'payment_received']);
});

it("takes the time of payment from WeChat's word", async () => {
  const { orderNo } = await f.payable();
  await f.notify(f.paidNotice(orderNo));
  const [{ paidAt }] = (await f.announced(orderNo)).succeeded;
  expect(toDate(paidAt)).toEqual(new Date('2026-12-25T05:29:35Z'));
});

type Notice = ReturnType<typeof f.notice>;
const withHeader = (name: string, value: string) => (notice: Notice) => ({
  ...notice,
  headers: { ...notice.headers, [name]: value },
});
const resigned = (edit: (body: string) => string) => (notice: Notice) => {
  const body = edit(notice.body);
  return { ...notice, body, headers: f.sign(body) };
};

it.each<[number, string, (notice: Notice) => Notice]>([
  [403, 'invalid_signature', (notice) => ({ ...notice, body: `${notice.body} ` })],
  [403, 'invalid_signature', (notice) => ({ ...notice, body: '' })],
  [403, 'stale_signature', withHeader('Wechatpay-Timestamp', '1700000000')],
  [403, 'stale_signature', withHeader('Wechatpay-Timestamp', '9700000000')],
  [403, 'unknown_wechat_key', withHeader('Wechatpay-Serial', 'PUB_KEY_ID_1')],
  [400, 'missing_signature', withHeader('Wechatpay-Timestamp', 'now')],
  [400, 'missing_signature', (notice) => ({ ...notice, headers: {} })],
  [400, 'unreadable_notification', resigned((body) => body.replace('"nonce": "', '"nonce": "x'))],
  [400, 'unreadable_notification', resigned((body) => body.replace('TRANSACTION', 'REFUND'))],
  [400, 'unreadable_notification', resigned(() => '{}')],
  [404, 'merchant_not_found', (notice) => ({ ...notice, mchId: '404' })],
])(
  'answers %d %s, changes nothing, and then takes a good one (%#)',
  async (status, code, spoil) => {
    const { orderNo } = await f.payable();
    const notice = f.paidNotice(orderNo);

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
    await f.notify(withHeader('Wechatpay-Serial', serial)(f.paidNotice('PO0000', {}, '3')));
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
  const notice = f.paidNotice(orderNo, changes);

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

  expect(await f.notify(f.paidNotice(orderNo, { mchid: MCH_ID }, '2'))).toMatchObject({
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

it("turns strangers away at no cost once they are too many, and never WeChat's own", async () => {
  await f.restart({ UNVERIFIED_NOTIFICATIONS_PER_MINUTE: '3' });
  const { orderNo, payPackage } = await f.payable();
  const notice = f.paidNotice(orderNo);
  const strangers = [
    { ...notice, headers: {} },
    { ...notice, mchId: '404' },
    withHeader('Wechatpay-Serial', 'AB')(notice),
  ];
  const send = () => Promise.all(strangers.map(async (one) => (await f.notify(one)).status));
  expect(await send()).toEqual([400, 404, 403]);

  const lookUp = jest.spyOn(f.service.app.get(Accounts), 'find');
  const startMs = performance.now();
  for (let n = 0; n < 10; n++) expect(await send()).toEqual([429, 429, 429]);
  const seconds = Math.ceil((performance.now() - startMs) / 1000);
  expect(lookUp.mock.calls.length).toBeLessThanOrEqual(seconds);

  expect((await f.wechat.pay(payPackage, 10)).deliveries).toEqual(Array(10).fill({ status: 204 }));
  await f.expectAnswer(orderNo, 'succeeded');
});

import { createPublicKey, verify } from 'node:crypto';
import { Payments, present, Refusal } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { ALWAYS, Fixture, NEVER_MS, type Trouble } from './fixture.js';
import type { Fault } from './wire.js';

const f = new Fixture({ WECHAT_POLL_MIN_MS: NEVER_MS });

it('makes an order payable, with parameters that the merchant has signed', async () => {
  const order = f.order();
  const { payParams } = await f.bed.bus.demand(Payments.prepay, order);
  const { appId, timeStamp, nonceStr, package: payPackage, paySign, signType } = present(payParams);

  const signed = Buffer.from(`${appId}\n${timeStamp}\n${nonceStr}\n${payPackage}\n`);
  const key = createPublicKey(f.credentials.merchantPrivateKeyPem);
  expect(verify('sha256', signed, key, Buffer.from(paySign, 'base64'))).toBe(true);
  expect(signType).toBe('RSA');
  const atWeChat = await f.wechat.payment(payPackage);
  expect(atWeChat).toMatchObject({ outTradeNo: order.orderNo, totalFen: 1000 });
  expect(Date.parse(atWeChat.expiresAt) / 1000).toBe(Number(order.expiresAt?.seconds));
});

it('asks WeChat to sign its reply with the registered key', async () => {
  const { orderNo } = await f.payable();
  expect(f.wire.requests('prepay', orderNo)).toMatchObject([{ serial: f.credentials.wechatKeyId }]);
});

it('gives a repeat the very same parameters, even while WeChat cannot be reached', async () => {
  const order = f.order();
  const first = await f.prepay(order);
  expect(first).toHaveProperty('payParams.paySign');
  expect(await f.prepay(order)).toEqual(first);

  await f.wechat.addFault({ on: 'query', effect: 'lose_request', match: order.orderNo });
  expect(await f.prepay(order)).toEqual(first);
  expect(await f.received('prepay', order.orderNo)).toHaveLength(1);
});

it('gives simultaneous requests to two replicas one attempt and one prepay id', async () => {
  const replica = await f.start({ PORT: '' });
  const order = f.order();
  let issued = 0;
  const freshId: Fault = (forward) => f.rewrite({ prepay_id: `wx${++issued}` })(forward);
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  f.wire.spoil('prepay', order.orderNo, (forward) => opened.then(() => freshId(forward)));

  const answers = Promise.all(
    Array.from({ length: 6 }, (_, n) => f.payable({ ...order, description: `Try ${n}` })),
  );
  await eventually(() => expect(f.wire.requests('prepay', order.orderNo)).toHaveLength(6));
  open();

  expect(new Set((await answers).map(({ payPackage }) => payPackage)).size).toBe(1);
  expect(new Set(f.wire.requests('prepay', order.orderNo).map(({ body }) => body)).size).toBe(1);
  expect(await f.steps(order.orderNo)).toEqual(['payment_opened']);
  await replica.stop();
});

it.each<[string, Trouble]>([
  ['cannot be reached', { effect: 'lose_request' }],
  ['loses its reply', { effect: 'lose' }],
  ['signs its reply wrongly', { effect: 'probe' }],
  ['has its reply altered', { effect: 'corrupt' }],
  ['fails', { effect: 'error' }],
  ['limits our rate', { effect: 'error', code: 'FREQUENCY_LIMITED' }],
  ['answers 202', { effect: 'error', status: 202 }],
  ['answers without a prepay id', { effect: 'error', status: 200 }],
  ['redirects', { effect: 'error', status: 307 }],
])('is unavailable while WeChat %s, and then uses the same number', async (_, trouble) => {
  const order = f.order();
  await f.wechat.addFault({ on: 'prepay', match: order.orderNo, times: ALWAYS, ...trouble });
  expect(await f.prepay(order)).toMatchObject({ kind: 'unavailable', code: 'wechat_unavailable' });

  await f.wechat.clearFaults();
  const { payPackage } = await f.payable(order);
  expect(await f.wechat.pay(payPackage)).toMatchObject({
    outTradeNo: order.orderNo,
    tradeState: 'SUCCESS',
  });
});

it('gets past a single probe signature by itself', async () => {
  const order = f.order();
  await f.wechat.addFault({ on: 'prepay', effect: 'probe', match: order.orderNo });
  expect(await f.prepay(order)).not.toBeInstanceOf(Refusal);
});

it('refuses an order that has been paid', async () => {
  const { order } = await f.paid();
  expect(await f.prepay(order)).toMatchObject({ kind: 'conflict', code: 'already_paid' });
});

it('finds a payment that it hears of only from a refused prepay', async () => {
  const order = f.order();
  f.wire.spoil(
    'prepay',
    order.orderNo,
    async (forward) => {
      await f.wechat.pay(`prepay_id=${JSON.parse(String((await forward()).body)).prepay_id}`, 0);
      return undefined;
    },
    1,
  );

  expect(await f.prepay(order)).toMatchObject({ code: 'already_paid' });
  await eventually(async () =>
    expect((await f.announced(order.orderNo)).succeeded).toHaveLength(1),
  );
});

it('refuses a repeat with another amount', async () => {
  const { order } = await f.payable();
  expect(await f.prepay({ ...order, amountFen: 1 })).toMatchObject({ code: 'prepay_changed' });
});

it('names what WeChat refused, and tells staff', async () => {
  const { mchId, appId, credentials } = await f.openAccount('public_key');
  await f.register({}, credentials);
  const order = f.order({ customer: { appId, openId: 'of-another-app' } });

  expect(await f.prepay(order)).toMatchObject({
    code: 'prepay_refused',
    message: expect.stringContaining('PARAM_ERROR'),
  });
  expect(await f.alerts(mchId)).toMatchObject([{ kind: 'prepay_refused', tenantId: f.tenantId }]);
});

it.each([
  ['invalid_prepay', { orderNo: '../refund\0' }],
  ['invalid_prepay', { amountFen: 0 }],
  ['invalid_prepay', { amountFen: 4_000_000_000 }],
  ['invalid_prepay', { customer: undefined }],
  ['invalid_prepay', { expiresAt: undefined }],
  ['unknown_app', { customer: { appId: 'wx\0', openId: 'someone' } }],
  ['wrong_app', { tenantId: 'another' }],
])('answers %s to bad request %# and stores nothing', async (code, changes) => {
  const count = () => f.service.database.query('SELECT count(*) FROM payment');
  const before = await count();
  expect(await f.prepay(f.order(changes))).toMatchObject({ code });
  expect(await count()).toEqual(before);
});

it('gives up on a WeChat that never answers', async () => {
  await f.restart({ WECHAT_TIMEOUT_MS: '100' });
  const order = f.order();
  f.wire.hold('prepay', order.orderNo);
  expect(await f.prepay(order)).toMatchObject({ kind: 'unavailable' });
});

import { Formatter, Rsa } from 'wechatpay-axios-plugin';
import { stopClock, useShop } from './test-sandbox.js';

const b = useShop();

it('takes a coupon off payer_total, and shares it exactly among refunds', async () => {
  const clock = stopClock();
  const { no, pkg } = await b.shop.place();
  await expect(b.control.pay(pkg, 1, { couponFen: 1001 })).rejects.toThrow('couponFen');
  await b.control.pay(pkg, 1, { couponFen: 100 });
  expect((await b.shop.query(no)).amount).toMatchObject({ total: 1000, payer_total: 900 });
  expect(b.shop.inbox.about(no)[0].resource.amount.payer_total).toBe(900);

  const returned = [];
  for (const refundFen of [333, 333, 334]) {
    returned.push((await b.shop.refund(no, refundFen)).amount.payer_refund);
    clock.nowMs += 1000;
  }
  expect(returned).toEqual([300, 300, 300]);
});

it('closes in the console, and lets a racing payment win after all', async () => {
  const { no, pkg } = await b.shop.place();
  await b.control.closeOrder(pkg);
  expect((await b.shop.query(no)).trade_state).toBe('CLOSED');
  await expect(b.control.pay(pkg)).rejects.toMatchObject({ code: 'order_closed' });

  await b.control.pay(pkg, 1, { despiteClose: true });
  expect((await b.shop.query(no)).trade_state).toBe('SUCCESS');
  expect(b.shop.inbox.about(no)).toHaveLength(1);
  await expect(b.control.closeOrder(pkg)).rejects.toMatchObject({ code: 'order_paid' });
});

describe('payParams', () => {
  function sign(pkg, appId = b.shop.credentials.appId) {
    const [timeStamp, nonceStr] = [String(Formatter.timestamp()), Formatter.nonce()];
    const signed = Formatter.joinedByLineFeed(appId, timeStamp, nonceStr, pkg);
    const paySign = Rsa.sign(signed, b.shop.credentials.merchantPrivateKeyPem);
    return { timeStamp, nonceStr, package: pkg, signType: 'RSA', paySign };
  }

  it('pay when the merchant signed them', async () => {
    const { pkg } = await b.shop.place();
    expect((await b.control.pay(pkg, 0, { payParams: sign(pkg) })).tradeState).toBe('SUCCESS');
  });

  it.each([
    ['another app', (pkg) => sign(pkg, 'wx9'), 'invalid_pay_sign'],
    ['another order', () => sign('prepay_id=wx9'), 'invalid_pay_sign'],
    ['another nonce', (pkg) => ({ ...sign(pkg), nonceStr: 'x' }), 'invalid_pay_sign'],
    ['MD5', (pkg) => ({ ...sign(pkg), signType: 'MD5' }), 'invalid_request'],
    ['milliseconds', (pkg) => ({ ...sign(pkg), timeStamp: String(Date.now()) }), 'invalid_request'],
  ])('pay nothing with %s', async (_name, paramsOf, code) => {
    const { pkg } = await b.shop.place();
    await expect(b.control.pay(pkg, 0, { payParams: paramsOf(pkg) })).rejects.toMatchObject({
      code,
    });
    expect((await b.control.payment(pkg)).tradeState).toBe('NOTPAY');
  });
});

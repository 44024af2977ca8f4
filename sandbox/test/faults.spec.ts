import { eventually } from '#test/eventually';
import { RequestLog } from '../src/wechat/request-log.js';
import { isSigned, logIn, newNumber } from './shop.js';
import { useShop } from './test-sandbox.js';

const b = useShop();
const BAD_SIGNATURE = 'EV3_RES_HEADER_SIGNATURE_DIGEST';

describe('a reply', () => {
  it.each([
    ['lose', 'ECONNRESET', 1, null],
    ['lose_request', 'ECONNRESET', 0, null],
    ['corrupt', BAD_SIGNATURE, 1, 200],
    ['probe', BAD_SIGNATURE, 1, 200],
  ] as const)(
    'under %s fails with %s, having made %i refunds',
    async (effect, code, made, status) => {
      const { no, pkg } = await b.sell();
      const out_refund_no = newNumber();
      await b.control.addFault({ on: 'refund', effect });
      await expect(b.shop.refund(no, 100, { out_refund_no })).rejects.toMatchObject({ code });
      expect((await b.control.payment(pkg)).refunds).toHaveLength(made);

      await b.shop.refund(no, 100, { out_refund_no });
      expect((await b.control.payment(pkg)).refunds).toHaveLength(1);
      expect(await b.control.requests(out_refund_no)).toEqual([
        { on: 'refund', subject: out_refund_no, status },
        { on: 'refund', subject: out_refund_no, status: 200 },
      ]);
    },
  );

  it('is corrupted even when it is an empty 204', async () => {
    const { no } = await b.shop.place();
    await b.control.addFault({ on: 'close', effect: 'corrupt' });
    await expect(b.shop.close(no)).rejects.toMatchObject({ code: BAD_SIGNATURE });
    expect((await b.shop.query(no)).trade_state).toBe('CLOSED');
  });

  it('is held back after its request has taken effect', async () => {
    const { no, pkg } = await b.shop.place();
    await b.control.addFault({ on: 'close', effect: 'delay', delayMs: 60_000 });
    const closing = b.shop.close(no).catch(({ code }) => code);
    await eventually(async () => expect((await b.control.payment(pkg)).tradeState).toBe('CLOSED'));
    await b.sandbox.restart();
    expect(await closing).toBe('ECONNRESET');
  });

  it('arrives intact after a delay', async () => {
    const { no } = await b.shop.place();
    await b.control.addFault({ on: 'query', effect: 'delay', delayMs: 20 });
    expect((await b.shop.query(no)).trade_state).toBe('NOTPAY');
  });

  it.each([
    [{}, { http: 500, code: 'SYSTEM_ERROR' }],
    [{ code: 'RATELIMIT_EXCEEDED' }, { http: 429, code: 'RATELIMIT_EXCEEDED' }],
    [
      { status: 503, code: 'BUSY' },
      { http: 503, code: 'BUSY' },
    ],
    [{ status: 202 }, { http: 202 }],
  ])('is the error %p, and nothing happens', async (error, reply) => {
    const order = b.shop.order();
    await b.control.addFault({ on: 'prepay', effect: 'error', ...error });
    expect(await b.shop.prepay(order)).toMatchObject(reply);
    expect((await b.shop.query(order.out_trade_no)).code).toBe('ORDER_NOT_EXIST');
  });

  it('is an errcode, or broken JSON, on a mini-program route', async () => {
    const { credentials } = b.shop;
    await b.control.addFault({
      on: 'login',
      effect: 'error',
      code: 45011,
      match: credentials.mchId,
    });
    await b.control.addFault({ on: 'login', effect: 'corrupt', match: credentials.appId });
    expect((await logIn(b.sandbox.url, credentials)).errcode).toBe(45011);
    await expect(logIn(b.sandbox.url, credentials)).rejects.toThrow('JSON');
    expect(await logIn(b.sandbox.url, credentials)).toHaveProperty('openid');
  });
});

describe('a notification', () => {
  const strike = async (fault) => {
    const placed = await b.shop.place();
    b.shop.inbox.received.length = 0;
    await b.control.addFault({ on: 'payment_notification', match: placed.no, ...fault });
    return { ...placed, ...(await b.control.pay(placed.pkg)) };
  };

  it('is retried after it is lost', async () => {
    const { no, deliveries } = await strike({ effect: 'lose', times: 2 });
    expect(deliveries).toEqual([{ status: null, failure: 'lost' }]);
    await eventually(() => expect(b.shop.inbox.about(no)).toHaveLength(1));
    expect(await b.control.faults()).toEqual([]);
  });

  it.each([
    [{ effect: 'repeat' }, 2],
    [{ effect: 'delay', delayMs: 200 }, 1],
  ])('under %p arrives %i times', async (fault, copies) => {
    const { no, notificationPending } = await strike(fault);
    expect(b.shop.inbox.about(no)).toHaveLength(copies);
    expect(notificationPending).toBe(false);
  });

  it.each([
    ['corrupt', false],
    ['probe', true],
  ])('under %s is well formed but does not verify', async (effect, isProbe) => {
    await strike({ effect });
    const [forged] = b.shop.inbox.received.splice(0);
    expect(JSON.parse(forged.body).event_type).toBe('TRANSACTION.SUCCESS');
    expect(isSigned(forged, b.shop.credentials.wechatPublicKeyPem)).toBe(false);
    expect(forged.headers['wechatpay-signature'].startsWith('WECHATPAY/SIGNTEST/')).toBe(isProbe);
  });

  it('of a refund is matched by its order', async () => {
    const { no } = await b.sell();
    await b.control.addFault({ on: 'refund_notification', effect: 'repeat', match: no });
    await b.shop.refund(no, 1, { notify_url: b.shop.inbox.url });
    await eventually(() => expect(b.shop.inbox.about(no)).toHaveLength(2));
  });
});

it('strikes only what matches, however the order is named, and only so many times', async () => {
  const [{ no, transactionId }, other] = [await b.sell(), await b.sell()];
  const params = { mchid: b.shop.credentials.mchId };
  await b.control.addFault({ on: 'query', effect: 'error', match: no, times: 2 });
  expect((await b.shop.query(other.no)).http).toBe(200);
  expect((await b.shop.close(no)).code).toBe('ORDERPAID');
  expect((await b.shop.query(no)).http).toBe(500);
  expect(await b.control.faults()).toEqual([{ on: 'query', effect: 'error', match: no, times: 1 }]);
  await b.shop.get('v3/pay/transactions/id/{id}', { id: transactionId, params });
  await b.shop.query(no);
  expect((await b.control.requests(no)).map(({ on, status }) => `${on} ${status}`)).toEqual([
    'prepay 200',
    'close 400',
    'query 500',
    'query 500',
    'query 200',
  ]);
});

it('logs an unsigned request, but spends no fault on it', async () => {
  const no = newNumber();
  await b.control.addFault({ on: 'query', effect: 'lose' });
  await fetch(`${b.sandbox.url}/v3/pay/transactions/out-trade-no/${no}`);
  expect(await b.control.requests(no)).toEqual([{ on: 'query', subject: no, status: 401 }]);
  expect(await b.control.faults()).toHaveLength(1);
  expect(await b.control.clearFaults()).toEqual([]);
});

it.each([
  [{ on: 'payout', effect: 'lose' }, 'on'],
  [{ on: 'query', effect: 'delay' }, 'delayMs'],
  [{ on: 'query', effect: 'delay', delayMs: 60_001 }, 'delayMs'],
  [{ on: 'query', effect: 'lose', times: 0 }, 'times'],
  [{ on: 'query', effect: 'lose', status: 500 }, 'effect'],
  [{ on: 'login', effect: 'probe' }, 'effect'],
  [{ on: 'login', effect: 'error', code: 'SYSTEM_ERROR' }, 'code'],
  [{ on: 'payment_notification', effect: 'error' }, 'effect'],
])('refuses the fault %p, naming %s', async (fault, field) => {
  await expect(b.control.addFault(fault as never)).rejects.toThrow(`${field}: `);
  expect(await b.control.faults()).toEqual([]);
});

it('holds at most 1,000 faults', async () => {
  const add = () => b.control.addFault({ on: 'bill', effect: 'lose' });
  for (let count = 0; count < 1000; count++) await add();
  await expect(add()).rejects.toMatchObject({ status: 409, code: 'too_many_faults' });
});

it('remembers the latest 10,000 requests', () => {
  const log = new RequestLog();
  for (let count = 0; count <= 10_000; count++) log.record('query', [String(count)], 200);
  expect(log.list()).toHaveLength(10_000);
  expect(log.list()[0].subject).toBe('1');
});

import { logIn, newNumber, openShop } from './shop.js';
import { startTestSandbox } from './test-sandbox.js';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

let sandbox, shop, rival;

beforeAll(async () => {
  sandbox = await startTestSandbox();
  shop = await openShop(sandbox.url);
  rival = await openShop(sandbox.url, '1900000002', 'wx0000000000000002');
});
afterAll(async () => {
  shop.inbox.close();
  rival.inbox.close();
  await sandbox.stop();
});
afterEach(() => jest.restoreAllMocks());

describe('merchants', () => {
  it('gives the same credentials to repeated and simultaneous requests', async () => {
    const put = () => sandbox.control.putMerchant('1900000003', 'wx3');
    const [first, second] = await Promise.all([put(), put()]);
    expect([second, await put()]).toEqual([first, first]);
    expect(Object.keys(first).sort().join()).toBe(
      'apiV3Key,appId,appSecret,mchId,merchantPrivateKeyPem,merchantSerial,wechatKeyId,wechatPublicKeyPem',
    );
    expect(first.wechatKeyId).toMatch(/^PUB_KEY_ID_\d+$/);
  });

  it('binds a second app without changing keys or unbinding the first', async () => {
    const app = await sandbox.control.putMerchant(shop.credentials.mchId, 'wx4');
    const { openid } = await logIn(sandbox.url, app);
    expect((await shop.prepay(shop.order({ appid: 'wx4', payer: { openid } }))).http).toBe(200);
    expect((await shop.prepay(shop.order())).http).toBe(200);
  });
});

describe('login', () => {
  it('gives one openid for each app and name', async () => {
    const { openid } = await logIn(sandbox.url, shop.credentials);
    expect(openid).toMatch(/^o[\w-]{27}$/);
    expect((await logIn(sandbox.url, shop.credentials)).openid).toBe(openid);
    const others = [
      await logIn(sandbox.url, rival.credentials),
      await logIn(sandbox.url, shop.credentials, { js_code: 'user:a&b' }),
    ];
    expect(new Set([openid, ...others.map((other) => other.openid)]).size).toBe(3);
  });

  it.each([
    [{ js_code: '0a1b2c' }, 40029],
    [{ js_code: 'user:' }, 40029],
    [{ js_code: '' }, 41008],
    [{ secret: 'wrong' }, 40125],
    [{ secret: '' }, 41004],
    [{ appid: 'wxunknown' }, 40013],
    [{ appid: '' }, 41002],
    [{ grant_type: 'password' }, 40002],
  ])('refuses %j with %i', async (changes, errcode) => {
    const reply = await logIn(sandbox.url, shop.credentials, changes);
    expect(reply).toEqual({ errcode, errmsg: expect.any(String) });
  });
});

describe('prepay', () => {
  it.each([
    [{ description: '印'.repeat(43) }, 'description'],
    [{ description: 'coins 🎮' }, 'emoji'],
    [{ description: 'coins 🎮'.slice(0, -1) }, 'emoji'],
    [{ description: '' }, 'description'],
    [{ attach: 'a'.repeat(129) }, 'attach'],
    [{ goods_tag: null }, 'goods_tag'],
    [{ out_trade_no: 'short' }, 'out_trade_no'],
    [{ out_trade_no: 'n'.repeat(33) }, 'out_trade_no'],
    [{ out_trade_no: 'order.123' }, 'out_trade_no'],
    [{ amount: { total: 0 } }, 'amount.total'],
    [{ amount: { total: 1.5 } }, 'amount.total'],
    [{ amount: { total: '100' } }, 'amount.total'],
    [{ amount: { total: 1, currency: 'USD' } }, 'amount.currency'],
    [{ notify_url: 'http://127.0.0.1/notify?tenant=1' }, 'notify_url'],
    [{ notify_url: 'notify' }, 'notify_url'],
    [{ time_expire: '2030-01-01T00:00:00.000+08:00' }, 'time_expire'],
    [{ time_expire: '2030-01-01T00:00:00Z' }, 'time_expire'],
    [{ time_expire: '2030-02-30T00:00:00+08:00' }, 'time_expire'],
    [{ mchid: '1900000002' }, 'mchid'],
    [{ payer: undefined }, 'payer'],
  ])('refuses %j', async (changes, cause) => {
    expect(await shop.prepay(shop.order(changes))).toEqual({
      http: 400,
      code: 'PARAM_ERROR',
      message: expect.stringContaining(cause),
    });
  });

  it('takes a description of exactly 127 bytes', async () => {
    expect((await shop.prepay(shop.order({ description: `${'印'.repeat(42)}a` }))).http).toBe(200);
  });

  it("refuses another merchant's app and another app's user, and stores nothing", async () => {
    const { appid, payer } = rival.order();
    const out_trade_no = newNumber();
    const wrongApp = await shop.prepay(shop.order({ out_trade_no, appid, payer }));
    const wrongUser = await shop.prepay(shop.order({ out_trade_no, payer }));
    expect([wrongApp.code, wrongUser.code]).toEqual(['APPID_MCHID_NOT_MATCH', 'PARAM_ERROR']);
    expect(await shop.query(out_trade_no)).toMatchObject({ http: 404, code: 'ORDER_NOT_EXIST' });
  });

  it('takes a number again only with the same parameters, and only while unpaid', async () => {
    const { order, pkg } = await shop.place();
    expect(`prepay_id=${(await shop.prepay(order)).prepay_id}`).toBe(pkg);
    const changed = await shop.prepay({ ...order, amount: { total: 1 } });
    expect(changed).toMatchObject({ http: 403, code: 'OUT_TRADE_NO_USED' });
    expect((await sandbox.control.pay(pkg, 0)).totalFen).toBe(1000);
    expect((await shop.prepay(order)).code).toBe('ORDERPAID');
  });
});

describe('query and close', () => {
  it('shows a transaction only once the order is paid', async () => {
    const { order, no, pkg } = await shop.place({ attach: '甲' });
    const unpaid = await shop.query(no);
    expect(unpaid.trade_state).toBe('NOTPAY');
    expect(unpaid).not.toHaveProperty('transaction_id');

    const { transactionId } = await sandbox.control.pay(pkg, 0);
    const paid = await shop.query(no);
    expect(paid).toMatchObject({
      trade_state: 'SUCCESS',
      transaction_id: transactionId,
      attach: '甲',
      payer: order.payer,
      amount: { total: 1000, payer_total: 1000, currency: 'CNY' },
    });
    expect(Math.abs(Date.parse(paid.success_time) - Date.now())).toBeLessThan(MINUTE_MS);

    const byId = (client) =>
      client.get('v3/pay/transactions/id/{id}', {
        id: transactionId,
        params: { mchid: client.credentials.mchId },
      });
    expect(await byId(shop)).toEqual(paid);
    expect((await byId(rival)).code).toBe('ORDER_NOT_EXIST');
  });

  it('tells numbers apart by case and by merchant', async () => {
    const { no } = await shop.place({ out_trade_no: 'PO2026AB_|*' });
    expect((await shop.query(no)).out_trade_no).toBe(no);
    expect((await shop.query(no.toLowerCase())).code).toBe('ORDER_NOT_EXIST');
    expect((await rival.query(no)).code).toBe('ORDER_NOT_EXIST');
    expect((await rival.query(no, shop.credentials.mchId)).code).toBe('PARAM_ERROR');
  });

  it('closes with a signed 204, repeatably, and then takes no payment', async () => {
    const { order, no, pkg } = await shop.place();
    expect([await shop.close(no), await shop.close(no)]).toEqual([{ http: 204 }, { http: 204 }]);
    await expect(sandbox.control.pay(pkg)).rejects.toMatchObject({ code: 'order_closed' });
    expect((await shop.query(no)).trade_state).toBe('CLOSED');
    expect((await shop.prepay(order)).code).toBe('ORDER_CLOSED');
  });

  it('refuses to close a paid or unknown order', async () => {
    const { no, pkg } = await shop.place();
    await sandbox.control.pay(pkg, 0);
    expect(await shop.close(no)).toMatchObject({ http: 400, code: 'ORDERPAID' });
    expect((await shop.close(newNumber())).code).toBe('ORDER_NOT_EXIST');
  });
});

describe('expiry', () => {
  const nowMs = Date.parse('2030-01-01T12:00:00+08:00');
  const setClock = (epochMs) => jest.spyOn(Date, 'now').mockReturnValue(epochMs);
  beforeEach(() => setClock(nowMs));

  it.each([
    ['2020-01-01T00:00:00+08:00', MINUTE_MS],
    ['2030-01-01T04:15:00+00:00', 15 * MINUTE_MS],
    ['2031-01-01T00:00:00+08:00', 15 * DAY_MS],
    [undefined, 7 * DAY_MS],
  ])('turns time_expire %s into a life of %i ms', async (time_expire, lifeMs) => {
    const { pkg } = await shop.place({ time_expire });
    expect(Date.parse((await sandbox.control.payment(pkg)).expiresAt)).toBe(nowMs + lifeMs);
  });

  it('stops payment without closing the order', async () => {
    const { no, pkg } = await shop.place({ time_expire: '2030-01-01T12:05:00+08:00' });
    setClock(nowMs + 5 * MINUTE_MS);
    await expect(sandbox.control.pay(pkg)).rejects.toMatchObject({ code: 'order_expired' });
    expect((await shop.query(no)).trade_state).toBe('NOTPAY');
  });

  it('needs a fresh prepay after two hours', async () => {
    const { order, pkg } = await shop.place();
    setClock(nowMs + 120 * MINUTE_MS);
    await expect(sandbox.control.pay(pkg)).rejects.toMatchObject({ code: 'prepay_expired' });
    await shop.prepay(order);
    expect((await sandbox.control.pay(pkg, 0)).tradeState).toBe('SUCCESS');
  });
});

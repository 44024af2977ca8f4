import { stopClock, useShop } from './test-sandbox.js';

const b = useShop();
let clock, token, sale;
let days = 0;

async function post(path, body) {
  const response = await fetch(b.sandbox.url + path, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  expect(response.status).toBe(200);
  return (await response.json()) as { errcode?: number; access_token?: string };
}

function getToken(changes = {}) {
  const { appId: appid, appSecret: secret } = b.shop.credentials;
  return post('/cgi-bin/stable_token', {
    grant_type: 'client_credential',
    appid,
    secret,
    ...changes,
  });
}

const isManaged = (body: unknown = { appid: b.shop.credentials.appId }) =>
  post(`/wxa/sec/order/is_trade_managed?access_token=${token}`, body);

async function upload(changes = {}) {
  const reply = await post(`/wxa/sec/order/upload_shipping_info?access_token=${token}`, {
    order_key: { order_number_type: 2, transaction_id: sale.transactionId },
    logistics_type: 4,
    delivery_mode: 1,
    shipping_list: [{ item_desc: '游戏币' }],
    upload_time: '2030-01-01T13:29:35.120+08:00',
    payer: sale.order.payer,
    ...changes,
  });
  return reply.errcode;
}
const shipped = async () => (await b.control.payment(sale.pkg)).shipping;

// Each test has days of its own, so none inherits a token or a quota.
beforeEach(async () => {
  clock = stopClock(Date.UTC(2030, 0, (days += 5)));
  token = (await getToken()).access_token;
  sale = await b.sell();
});

describe('a token', () => {
  it('is stable across a restart, and overlaps its successor by 5 minutes', async () => {
    await b.sandbox.restart();
    clock.nowMs += 6_899_000;
    expect(await getToken()).toEqual({ access_token: token, expires_in: 301 });
    clock.nowMs += 1000;
    expect(await getToken()).toMatchObject({ expires_in: 7200 });
    expect((await isManaged()).errcode).toBe(0);
    clock.nowMs += 300_000;
    expect((await isManaged()).errcode).toBe(40001);
  });

  it('can be made stale', async () => {
    await b.adjust({ expireTokens: true });
    expect(await upload()).toBe(40001);
    token = (await getToken()).access_token;
    expect(await upload()).toBe(0);
  });

  it('is replaced by force, 30 s apart and 20 times a day', async () => {
    const issued = new Set();
    for (let count = 0; count < 40; count++) {
      issued.add((await getToken({ force_refresh: true })).access_token);
      clock.nowMs += 15_000;
    }
    expect(issued.size).toBe(20);
    expect((await isManaged()).errcode).toBe(40001);
    expect((await getToken({ force_refresh: true })).errcode).toBe(45009);
  });

  it('needs the secret and the grant type', async () => {
    expect((await getToken({ secret: 'wrong' })).errcode).toBe(40125);
    expect((await getToken({ grant_type: 'authorization_code' })).errcode).toBe(40002);
  });
});

it('says whether the app is managed', async () => {
  expect(await isManaged()).toMatchObject({ errcode: 0, is_trade_managed: false });
  await b.adjust({ shippingManaged: true });
  expect(await isManaged()).toMatchObject({ errcode: 0, is_trade_managed: true });
  expect((await isManaged({})).errcode).toBe(40097);
  expect((await isManaged({ appid: 'wx9' })).errcode).toBe(40013);
  expect((await isManaged('{')).errcode).toBe(47001);
});

it('takes a report and one correction', async () => {
  const order_key = { order_number_type: 1, mchid: sale.order.mchid, out_trade_no: sale.no };
  const itemDesc = '印'.repeat(120);
  expect(await upload()).toBe(0);
  expect(await upload({ upload_time: '2030-01-02T00:00:00+08:00' })).toBe(10060023);
  expect(await upload({ order_key, shipping_list: [{ item_desc: itemDesc }] })).toBe(0);
  expect(await upload({ logistics_type: 3 })).toBe(10060003);
  expect(await shipped()).toEqual([
    { logisticsType: 4, itemDesc: '游戏币' },
    { logisticsType: 4, itemDesc },
  ]);
});

it('takes no correction once receipt is confirmed, two days on', async () => {
  await upload();
  clock.nowMs += 2 * 24 * 3_600_000;
  token = (await getToken()).access_token;
  expect(await upload({ logistics_type: 3 })).toBe(10060002);
});

it('answers the second time when a fault repeats the request', async () => {
  await b.control.addFault({ on: 'shipping', effect: 'repeat', match: sale.no });
  expect(await upload()).toBe(10060023);
  expect(await shipped()).toHaveLength(1);
});

it("refuses another app's payment, and one refunded in full", async () => {
  const { out_refund_no } = await b.shop.refund(sale.no, 1000);
  await b.control.settleRefund(out_refund_no, { status: 'SUCCESS' });
  expect(await upload()).toBe(10060004);
  const other = await b.control.putMerchant(b.shop.credentials.mchId, 'wx2');
  token = (await getToken({ appid: other.appId, secret: other.appSecret })).access_token;
  expect(await upload()).toBe(10060001);
});

it.each([
  [{ order_key: { order_number_type: 2, transaction_id: '42' } }, 10060001],
  [{ order_key: { order_number_type: 2 } }, 268485195],
  [{ order_key: { order_number_type: 3 } }, 268485194],
  [{ logistics_type: 5 }, 10060005],
  [{ logistics_type: '4' }, 47001],
  [{ logistics_type: 1 }, 268485226],
  [{ delivery_mode: 2 }, 10060006],
  [{ shipping_list: [] }, 268485228],
  [{ shipping_list: [{}] }, 10060008],
  [{ shipping_list: [{ item_desc: 'x'.repeat(121) }] }, 10060009],
  [{ upload_time: '2030-01-01 13:29:35' }, 268485216],
  [{ payer: { openid: 'someone' } }, 10060031],
])('refuses %j with %i', async (changes, errcode) => {
  expect(await upload(changes)).toBe(errcode);
  expect(await shipped()).toEqual([]);
});

import { createHash } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { openShop } from './shop.js';
import { stopClock, useShop } from './test-sandbox.js';

const b = useShop();
const DAY_MS = 24 * 3_600_000;
let clock, today;
let days = 0;

// Each test has days of its own, and starts a second before midnight in Beijing.
beforeEach(() => {
  today = new Date(Date.UTC(2030, 0, (days += 3))).toISOString().slice(0, 10);
  clock = stopClock(Date.parse(`${today}T23:59:59+08:00`));
});

const apply = (params = {}) =>
  b.shop.get('v3/bill/tradebill', { params: { bill_date: today, ...params } });
const sha1 = (bytes) => createHash('sha1').update(bytes).digest('hex');
const bytesOf = async (url) => Buffer.from(await (await b.shop.fetch(url)).arrayBuffer());

async function readBill(params = {}) {
  const lines = (await bytesOf((await apply(params)).download_url)).toString().split('\r\n');
  const names = lines[0].slice(1).split(',');
  const rows = lines.slice(1, -3).map((line) =>
    Object.fromEntries(
      line
        .slice(1)
        .split(',`')
        .map((cell, at) => [names[at], cell]),
    ),
  );
  return {
    lines,
    rows,
    refundRow: rows.find((row) => row.交易状态 === 'REFUND'),
    paymentRow: rows.find((row) => row.交易状态 === 'SUCCESS'),
  };
}

it('lays out a payment, a refund and their sums', async () => {
  const { no, order, transactionId } = await b.sell({ attach: 'a1' });
  const { refund_id, out_refund_no } = await b.shop.refund(no, 300);
  const { lines } = await readBill({ bill_type: 'ALL' });
  const start = `\`${today} 23:59:59,\`${order.appid},\`${order.mchid},\`0,\`,\`${transactionId},\`${no},\`${order.payer.openid},\`JSAPI`;
  const cells = (text) => `${start},\`${text.replaceAll('|', ',`')}`;
  expect(lines[0]).toMatch(/^\ufeff交易时间(,[^,`]+){25},费率备注$/);
  expect(lines.slice(1, 3).sort()).toEqual([
    cells(
      `REFUND|OTHERS|CNY|0.00|0.00|${refund_id}|${out_refund_no}|3.00|0.00|ORIGINAL|PROCESSING|10 coins|a1|-0.02000|0.60%|0.00|3.00|`,
    ),
    cells('SUCCESS|OTHERS|CNY|10.00|0.00|0|0|0.00|0.00|||10 coins|a1|0.06000|0.60%|10.00|0.00|'),
  ]);
  expect(lines.slice(3)).toEqual([
    '总交易单数,应结订单总金额,退款总金额,充值券退款总金额,手续费总金额,订单总金额,申请退款总金额',
    '`2.0,`10.00,`3.00,`0.00,`0.04,`10.00,`3.00',
    '',
  ]);
});

it('escapes text, differently in payment and refund rows', async () => {
  const { no } = await b.sell({ description: '印,\ue000\\"\x1a\n\r\t\'`' });
  await b.shop.refund(no, 1);
  const { paymentRow, refundRow } = await readBill();
  const shared = '印\\ \\ \\\\\\"\\\x1a\\n\\r\\t';
  expect(paymentRow.商品名称).toBe(`${shared}\\'\\\``);
  expect(refundRow).toMatchObject({ 商品名称: `${shared}'\\140`, 手续费: '0.00000' });
});

it.each([
  ['CASH', '10.00', '5.00', '1.00'],
  ['NOCASH', '8.00', '4.00', '0.00'],
])('settles a %s coupon as %s', async (couponType, settled, refunded, couponRefunded) => {
  await b.shop.refund((await b.sell({}, { couponFen: 200, couponType })).no, 500);
  const { paymentRow, refundRow } = await readBill();
  expect(paymentRow).toMatchObject({
    订单金额: '10.00',
    代金券金额: '2.00',
    应结订单金额: settled,
  });
  expect(refundRow).toMatchObject({
    申请退款金额: '5.00',
    退款金额: refunded,
    充值券退款金额: couponRefunded,
  });
});

it('cuts the day in Beijing, and never updates a day that has ended', async () => {
  await b.adjust({ refunds: 'processing' });
  const { no } = await b.sell();
  const first = await b.shop.refund(no, 100);
  const before = await apply();
  clock.nowMs += 1000;
  await b.control.settleRefund(first.out_refund_no, { status: 'SUCCESS' });
  const second = await b.shop.refund(no, 200);
  await b.control.settleRefund(second.out_refund_no, { status: 'CLOSED' });

  expect((await apply()).hash_value).toBe(before.hash_value);
  const bill_date = new Date(Date.parse(today) + DAY_MS).toISOString().slice(0, 10);
  expect((await readBill({ bill_date })).rows).toMatchObject([
    { 交易时间: `${bill_date} 00:00:00`, 申请退款金额: '2.00', 退款状态: 'FAIL' },
  ]);
});

describe.each([
  ['plain', {}, (bytes) => bytes],
  ['gzipped', { tar_type: 'GZIP' }, gunzipSync],
])('a %s download', (_name, params, unpack) => {
  it('is unsigned, and is what was hashed even if the day has gone on', async () => {
    await b.sell();
    const { hash_type, hash_value, download_url } = await apply(params);
    await b.sell();
    expect((await b.shop.fetch(download_url)).headers.has('wechatpay-signature')).toBe(false);
    expect([hash_type, hash_value]).toEqual(['SHA1', sha1(unpack(await bytesOf(download_url)))]);
  });

  it('can be corrupted so that only the hash shows it', async () => {
    await b.sell();
    const { hash_value, download_url } = await apply(params);
    await b.control.addFault({ on: 'bill_download', effect: 'corrupt' });
    const bill = unpack(await bytesOf(download_url));
    expect(bill.toString()).toContain('`1.0,`10.00');
    expect(sha1(bill)).not.toBe(hash_value);
  });
});

it('gives a bill only to its merchant, and its address lasts 5 minutes', async () => {
  await b.sell();
  const { download_url } = await apply();
  const other = await openShop(b.sandbox.url, '2', 'wx2');
  other.inbox.close();
  expect((await fetch(download_url)).status).toBe(401);
  expect((await other.fetch(download_url)).status).toBe(400);
  expect((await other.get('v3/bill/tradebill', { params: { bill_date: today } })).code).toBe(
    'NO_STATEMENT_EXIST',
  );
  clock.nowMs += 299_000;
  expect((await b.shop.fetch(download_url)).status).toBe(200);
  clock.nowMs += 1000;
  expect((await b.shop.fetch(download_url)).status).toBe(400);
});

it.each([
  [{ bill_date: '2031-06-15' }, 'NO_STATEMENT_EXIST'],
  [{ bill_date: '2031-03-15' }, 'NO_STATEMENT_EXIST'],
  [{ bill_date: '2031-03-14' }, 'INVALID_REQUEST'],
  [{ bill_date: '2031-06-16' }, 'INVALID_REQUEST'],
  [{ bill_date: '2031-04-31' }, 'PARAM_ERROR'],
  [{ bill_date: '2031-06-15', tar_type: 'ZIP' }, 'PARAM_ERROR'],
])('on 15 June, with one unpaid order, answers %p with %s', async (params, code) => {
  clock.nowMs = Date.parse('2031-06-15T01:00:00+08:00');
  await b.shop.place();
  expect(await apply(params)).toMatchObject({ http: 400, code });
});

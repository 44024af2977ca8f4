import fc from 'fast-check';
import { fitText, prepayBody, refundBody } from './requests.rules.js';

const sale = { outTradeNo: 'PO2026AB', mchId: '19', appId: 'wx1', openId: 'o1', amountFen: 1000 };
const publicUrl = 'https://pay.example.com/shop/';

describe('fitText', () => {
  it.each([
    ['印'.repeat(43), '印'.repeat(42)],
    [`a${'印'.repeat(42)}`, `a${'印'.repeat(42)}`],
    ['投币 🎮 10 枚', '投币 10 枚'],
    ['👨‍👩‍👧❤️🇨🇳', ''],
    ['1️⃣号机', '1号机'],
    ['𠮷野家', '野家'],
    ['half \ud83d', 'half'],
    ['two\r\nlines\0', 'two lines'],
  ])('makes %j into %j', (text, fitted) => {
    expect(fitText(text, 127)).toBe(fitted);
  });

  it('never gives what WeChat would refuse', () => {
    const property = fc.property(fc.string({ unit: 'binary', size: 'medium' }), (text) => {
      const fitted = fitText(text, 80);
      return Buffer.byteLength(fitted) <= 80 && !/[\ud800-\udfff]/.test(fitted);
    });
    fc.assert(property, { seed: 1 });
  });
});

it('writes a prepay in Beijing time, and never without a description', () => {
  const expiresAt = new Date('2026-12-25T16:30:05.999Z');
  expect(prepayBody(sale, { description: '🎮', expiresAt, publicUrl })).toMatchObject({
    description: 'PO2026AB',
    time_expire: '2026-12-26T00:30:05+08:00',
    notify_url: 'https://pay.example.com/shop/v1/wechat-pay/notifications/19',
  });
});

it('writes a refund against the total, and leaves out an empty reason', () => {
  const body = refundBody(
    { ...sale, totalFen: 1000, currency: 'CNY' },
    { outRefundNo: 'R1', amountFen: 300, reason: ' ', publicUrl },
  );
  expect(body.amount).toEqual({ refund: 300, total: 1000, currency: 'CNY' });
  expect(JSON.stringify(body)).not.toContain('reason');
});

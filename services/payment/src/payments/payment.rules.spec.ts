import { isNumberSpent, judgeTrade, type Trade } from './payment.rules.js';

const attempt = {
  outTradeNo: 'PO2026AB',
  mchId: '19',
  appId: 'wx1',
  openId: 'o1',
  amountFen: 1000,
};
const unpaid = { outTradeNo: 'PO2026AB', mchId: '19' };
const paid: Trade = {
  ...unpaid,
  state: 'SUCCESS',
  appId: 'wx1',
  transactionId: '42',
  paidAt: new Date(0),
  totalFen: 1000,
  currency: 'CNY',
};

describe('judgeTrade', () => {
  it.each<[string, string, Trade]>([
    ['a payment', 'paid', paid],
    ['a payment that names no currency', 'paid', { ...paid, currency: undefined }],
    ['NOTPAY', 'no_news', { ...unpaid, state: 'NOTPAY' }],
    ['a state of barcode payments', 'no_news', { ...paid, state: 'USERPAYING' }],
    ['CLOSED', 'closed', { ...unpaid, state: 'CLOSED' }],
    ['the closing of another order', 'mismatch', { ...unpaid, outTradeNo: 'X', state: 'CLOSED' }],
    ['a number in other case', 'mismatch', { ...paid, outTradeNo: 'po2026ab' }],
    ['another merchant', 'mismatch', { ...paid, mchId: '20' }],
    ['another app', 'unfit', { ...paid, appId: 'wx2' }],
    ['another currency', 'unfit', { ...paid, currency: 'HKD' }],
    ['a fen less', 'unfit', { ...paid, totalFen: 999 }],
    ['a fen more', 'unfit', { ...paid, totalFen: 1001 }],
    ['no amount', 'mismatch', { ...paid, totalFen: undefined }],
    ['no transaction', 'mismatch', { ...paid, transactionId: undefined }],
    ['a refund that we did not make', 'unfit', { ...paid, state: 'REFUND' }],
  ])('before payment, takes %s as %s', (_, kind, trade) => {
    expect(judgeTrade({ ...attempt, state: 'pending', transactionId: null }, trade).kind).toBe(
      kind,
    );
  });

  it.each<[string, string, Trade]>([
    ['a repeat', 'no_news', paid],
    ['REFUND', 'no_news', { ...paid, state: 'REFUND' }],
    ['a late NOTPAY', 'no_news', { ...unpaid, state: 'NOTPAY' }],
    ['another amount', 'mismatch', { ...paid, totalFen: 1 }],
    ['a second transaction', 'mismatch', { ...paid, transactionId: '43' }],
  ])('after payment, takes %s as %s', (_, kind, trade) => {
    expect(judgeTrade({ ...attempt, state: 'paid', transactionId: '42' }, trade).kind).toBe(kind);
  });
});

it.each([
  ['ORDERPAID', true],
  ['ORDER_PAID', true],
  ['ORDER_CLOSED', true],
  ['OUT_TRADE_NO_USED', true],
  ['NO_AUTH', false],
])('says of a prepay refused with %s that its number is spent: %s', (code, spent) => {
  expect(isNumberSpent({ kind: 'refused', code, reason: code })).toBe(spent);
});

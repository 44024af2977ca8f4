import { beijingTime } from './formats.js';
import type { Paid, Payment, Refund, RefundStatus } from './records.js';

const FEE_PER_MILLE = 6;

const HEADER =
  '交易时间,公众账号ID,商户号,特约商户号,设备号,微信订单号,商户订单号,用户标识,交易类型,交易状态,付款银行,货币种类,应结订单金额,代金券金额,微信退款单号,商户退款单号,退款金额,充值券退款金额,退款类型,退款状态,商品名称,商户数据包,手续费,费率,订单金额,申请退款金额,费率备注';
const SUMMARY_HEADER =
  '总交易单数,应结订单总金额,退款总金额,充值券退款总金额,手续费总金额,订单总金额,申请退款总金额';

const REFUND_STATES: Record<RefundStatus, string> = {
  PROCESSING: 'PROCESSING',
  SUCCESS: 'SUCCESS',
  CLOSED: 'FAIL',
  ABNORMAL: 'CHANGE',
};

const ESCAPES: Record<string, string> = {
  ',': '\\ ',
  '\ue000': '\\ ',
  '\\': '\\\\',
  '"': '\\"',
  '\x1a': '\\\x1a',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
};
const PAYMENT_ESCAPES = { ...ESCAPES, "'": "\\'", '`': '\\`' };
const REFUND_ESCAPES = { ...ESCAPES, '`': '\\140' };

/** A payment's row, or with `refund` the row of one of its refunds. */
export interface BillEntry {
  payment: Payment;
  paid: Paid;
  refund?: Refund;
}

/** All in fen. */
type Amounts = Record<
  'settled' | 'coupon' | 'refunded' | 'couponRefunded' | 'fee' | 'total' | 'refundAsked',
  number
>;

/** The ALL layout. */
export function writeBill(entries: BillEntry[]): Buffer {
  const amounts = entries.map(amountsOf);
  const sums = (['settled', 'refunded', 'couponRefunded', 'fee', 'total', 'refundAsked'] as const)
    .map((column) => amounts.reduce((sum, row) => sum + row[column], 0))
    .map(yuan);
  // WeChat writes the count with a decimal place.
  const summary = row([entries.length.toFixed(1), ...sums]);
  const lines = [HEADER, ...entries.map((entry) => row(cellsOf(entry))), SUMMARY_HEADER, summary];
  return Buffer.from(`\ufeff${lines.join('\r\n')}\r\n`);
}

function amountsOf({ payment, paid, refund }: BillEntry): Amounts {
  const none = { settled: 0, coupon: 0, refunded: 0, couponRefunded: 0, total: 0, refundAsked: 0 };
  // A NOCASH coupon is the merchant's own discount, so that part is never settled or paid back.
  const isCash = paid.coupon?.type === 'CASH';
  if (!refund) {
    const { total } = payment.request.amount;
    const coupon = paid.coupon?.amountFen ?? 0;
    const settled = isCash ? total : total - coupon;
    return { ...none, total, coupon, settled, fee: feeOn(settled) };
  }
  const refundAsked = refund.request.amount.refund;
  const share = refund.coupon?.shareFen ?? 0;
  const refunded = isCash ? refundAsked : refundAsked - share;
  return {
    ...none,
    refundAsked,
    refunded,
    couponRefunded: isCash ? share : 0,
    fee: -feeOn(refunded),
  };
}

function cellsOf(entry: BillEntry): string[] {
  const { payment, paid, refund } = entry;
  const { request } = payment;
  const amounts = amountsOf(entry);
  const escapes: Record<string, string> = refund ? REFUND_ESCAPES : PAYMENT_ESCAPES;
  const escape = (text: string): string => text.replace(/./gs, (char) => escapes[char] ?? char);
  return [
    beijingTime(refund?.acceptedAtMs ?? paid.atMs)
      .slice(0, 19)
      .replace('T', ' '),
    request.appid,
    request.mchid,
    '0',
    '',
    paid.transactionId,
    request.out_trade_no,
    request.payer.openid,
    'JSAPI',
    refund ? 'REFUND' : 'SUCCESS',
    'OTHERS',
    request.amount.currency,
    yuan(amounts.settled),
    yuan(amounts.coupon),
    refund?.refundId ?? '0',
    refund?.request.out_refund_no ?? '0',
    yuan(amounts.refunded),
    yuan(amounts.couponRefunded),
    refund ? 'ORIGINAL' : '',
    refund ? REFUND_STATES[refund.billedAs ?? refund.status] : '',
    escape(request.description),
    escape(request.attach ?? ''),
    `${yuan(amounts.fee)}000`,
    `${(FEE_PER_MILLE / 10).toFixed(2)}%`,
    yuan(amounts.total),
    yuan(amounts.refundAsked),
    '',
  ];
}

function row(cells: string[]): string {
  return cells.map((cell) => `\`${cell}`).join(',');
}

function feeOn(amountFen: number): number {
  return Math.round((amountFen * FEE_PER_MILLE) / 1000);
}

function yuan(amountFen: number): string {
  return (amountFen / 100).toFixed(2);
}

import { type Fields, type PrepayRequest, Refusal } from '#libs/contracts';
import { MAX_ORDER_FEN } from '#libs/money';
import { type Failure, findMismatch, isRefusedWith } from '../wechat/outcome.rules.js';
import { CURRENCY, type Sale } from '../wechat/requests.rules.js';

/** `closed` still becomes `paid` if WeChat says so, since money is never ignored. */
export type PaymentState = 'open' | 'closing' | 'closed' | 'paid';

/** `paid` is the one payment that the order takes. Other money that arrives is `unwanted`. */
export type AttemptState = 'pending' | 'paid' | 'unwanted' | 'closed';

/** What WeChat says about an attempt, in a notification or when asked. */
export interface Trade {
  readonly mchId: string;
  readonly outTradeNo: string;
  readonly state: string;
  readonly appId?: string;
  readonly transactionId?: string;
  readonly paidAt?: Date;
  readonly totalFen?: number;
  readonly currency?: string;
}

/** Money that WeChat says that it has taken. */
export interface Receipt {
  readonly transactionId: string;
  readonly paidAt: Date;
  readonly totalFen: number;
  readonly currency: string;
}

export type TradeVerdict =
  | { readonly kind: 'paid'; readonly receipt: Receipt }
  /** Paid, but not as the order asked. */
  | { readonly kind: 'unfit'; readonly receipt: Receipt; readonly problem: string }
  | { readonly kind: 'closed' }
  | { readonly kind: 'no_news' }
  | { readonly kind: 'mismatch'; readonly problem: string };

/** WeChat takes 32 characters, of which a later attempt's suffix needs two. */
export const ORDER_NO = /^[A-Za-z\d]{6,30}$/;

export const MAX_ATTEMPTS = 5;

const ALREADY_PAID = Refusal.conflict('already_paid', 'The order has already been paid.');
const ORDER_CLOSED = Refusal.conflict('order_closed', 'The order is closed. Place a new one.');

export const TOO_MANY_ATTEMPTS = Refusal.conflict(
  'order_closed',
  `WeChat Pay has closed this order ${MAX_ATTEMPTS} times. Place a new one.`,
);
export const WECHAT_UNAVAILABLE = Refusal.unavailable(
  'wechat_unavailable',
  'WeChat Pay is not answering. Send the same request again.',
);

export function checkPrepay(request: Fields<PrepayRequest>): Refusal | undefined {
  const invalid = (message: string): Refusal => Refusal.invalid('invalid_prepay', message);
  if (!ORDER_NO.test(request.orderNo)) {
    return invalid('The order number must be 6 to 30 letters and digits.');
  }
  if (request.amountFen < 1 || request.amountFen > MAX_ORDER_FEN) {
    return invalid(`The amount must be from 1 to ${MAX_ORDER_FEN} fen.`);
  }
  if (!/^[\w-]{1,128}$/.test(request.customer?.openId ?? '')) {
    return invalid("The customer's openid is missing or malformed.");
  }
  return request.expiresAt ? undefined : invalid('The time of expiry is missing.');
}

export function refuseUnlessOpen(state: PaymentState): Refusal | undefined {
  if (state === 'open') return undefined;
  return state === 'paid' ? ALREADY_PAID : ORDER_CLOSED;
}

/** A repeat may word its description differently, but not change who pays or how much. */
export function refuseOtherSale(stored: Sale, asked: Sale): Refusal | undefined {
  const same = (['appId', 'openId', 'amountFen'] as const).every((f) => stored[f] === asked[f]);
  if (same) return undefined;
  return Refusal.conflict('prepay_changed', 'The order was begun with another payer or amount.');
}

/** Whether a prepay failed because its number can never be paid, or already has been. */
export function isNumberSpent(failure: Failure): boolean {
  const codes = ['OUT_TRADE_NO_USED', 'ORDER_CLOSED', 'ORDERCLOSED', 'ORDER_PAID', 'ORDERPAID'];
  return isRefusedWith(failure, ...codes);
}

export function judgeTrade(
  attempt: Sale & { readonly state: AttemptState; readonly transactionId: string | null },
  trade: Trade,
): TradeVerdict {
  const stranger = findMismatch({
    merchant: [trade.mchId, attempt.mchId],
    order: [trade.outTradeNo, attempt.outTradeNo],
  });
  if (stranger) return { kind: 'mismatch', problem: stranger };
  if (trade.state === 'CLOSED') return { kind: 'closed' };
  if (trade.state !== 'SUCCESS' && trade.state !== 'REFUND') return { kind: 'no_news' };

  // The currency is optional, and WeChat's default is the yuan.
  const { transactionId, paidAt, totalFen, currency = CURRENCY } = trade;
  if (!transactionId || !paidAt || !totalFen) {
    return {
      kind: 'mismatch',
      problem:
        'WeChat gives a payment without its number, time or amount. Look it up in its console',
    };
  }
  if (attempt.state === 'unwanted' && attempt.transactionId === transactionId) {
    return { kind: 'no_news' };
  }
  const problem = findMismatch({
    app: [trade.appId, attempt.appId],
    currency: [currency, CURRENCY],
    // The total, of which a coupon may have paid a part.
    amount: [totalFen, attempt.amountFen],
    transaction: [transactionId, attempt.transactionId ?? transactionId],
  });
  if (attempt.transactionId !== null) {
    return problem ? { kind: 'mismatch', problem } : { kind: 'no_news' };
  }

  const receipt = { transactionId, paidAt, totalFen, currency };
  if (problem) return { kind: 'unfit', receipt, problem };
  if (trade.state === 'SUCCESS') return { kind: 'paid', receipt };
  return { kind: 'unfit', receipt, problem: 'It was paid, and then refunded outside the platform' };
}

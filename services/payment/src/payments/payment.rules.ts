import { type Fields, type PrepayRequest, Refusal } from '#libs/contracts';
import { MAX_ORDER_FEN } from '#libs/money';
import { type Failure, findMismatch, isRefusedWith } from '../wechat/outcome.rules.js';
import { CURRENCY, type Sale } from '../wechat/requests.rules.js';

/** `closed` still becomes `paid` if WeChat says so, since money is never ignored. */
export type PaymentState = 'open' | 'closing' | 'closed' | 'paid';
export type AttemptState = 'pending' | 'paid' | 'closed';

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

export type TradeVerdict =
  | { readonly kind: 'paid'; readonly transactionId: string; readonly paidAt: Date }
  | { readonly kind: 'closed' }
  | { readonly kind: 'no_news' }
  | { readonly kind: 'mismatch'; readonly problem: string };

/** What WeChat takes as an `out_trade_no`, less the characters that we never use. */
export const ORDER_NO = /^[\w-]{6,32}$/;

export const ALREADY_PAID = Refusal.conflict('already_paid', 'The order has already been paid.');
export const ORDER_CLOSED = Refusal.conflict(
  'order_closed',
  'The order is closed. Place a new one.',
);

export function checkPrepay(request: Fields<PrepayRequest>): Refusal | undefined {
  const invalid = (message: string): Refusal => Refusal.invalid('invalid_prepay', message);
  if (!ORDER_NO.test(request.orderNo)) {
    return invalid('The order number must be 6 to 32 letters, digits, _ and -.');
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

export function refusalOfPrepay(failure: Failure): Refusal {
  if (failure.kind === 'unknown') {
    const message = 'WeChat Pay is not answering. Send the same request again.';
    return Refusal.unavailable('wechat_unavailable', message);
  }
  if (isRefusedWith(failure, 'ORDERPAID', 'ORDER_PAID')) return ALREADY_PAID;
  if (isRefusedWith(failure, 'ORDER_CLOSED', 'ORDERCLOSED')) return ORDER_CLOSED;
  return Refusal.conflict('prepay_refused', `WeChat Pay refused the order: ${failure.reason}.`);
}

export function judgeTrade(
  attempt: Sale & { readonly transactionId: string | null },
  trade: Trade,
): TradeVerdict {
  const stranger = findMismatch({
    merchant: [trade.mchId, attempt.mchId],
    order: [trade.outTradeNo, attempt.outTradeNo],
  });
  if (stranger) return { kind: 'mismatch', problem: stranger };
  if (trade.state === 'CLOSED') return { kind: 'closed' };
  if (trade.state !== 'SUCCESS' && trade.state !== 'REFUND') return { kind: 'no_news' };

  const { transactionId, paidAt } = trade;
  if (!transactionId || !paidAt) {
    return { kind: 'mismatch', problem: 'WeChat gives a payment without its number or time' };
  }
  const problem = findMismatch({
    app: [trade.appId, attempt.appId],
    // The field is optional, and WeChat's default is the yuan.
    currency: [trade.currency ?? CURRENCY, CURRENCY],
    // The total, of which a coupon may have paid a part.
    amount: [trade.totalFen, attempt.amountFen],
    transaction: [transactionId, attempt.transactionId ?? transactionId],
  });
  if (problem) return { kind: 'mismatch', problem };
  if (attempt.transactionId !== null) return { kind: 'no_news' };
  if (trade.state === 'REFUND') {
    return { kind: 'mismatch', problem: 'It was paid, and then refunded outside the platform' };
  }
  return { kind: 'paid', transactionId, paidAt };
}

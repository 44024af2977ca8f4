import { isRefusedWith, type Outcome } from '../wechat/outcome.rules.js';
import { beijingTime, fitText } from '../wechat/requests.rules.js';

/** WeChat counts characters, but it has counted bytes where it said characters before. */
const MAX_ITEM_BYTES = 120;

const BY_TRANSACTION_ID = 2;
const PICKED_UP = 4;
const ALL_AT_ONCE = 1;

/** Shipped already, corrected already, or the same as before. */
const ALREADY_SHIPPED = ['10060002', '10060003', '10060023'];
const TOKEN_IS_STALE = ['40001', '40014', '42001'];

/** Busy, over a rate limit, or not yet aware of a payment that was made seconds ago. */
const WILL_PASS = ['-1', '45011', '10060001', ...TOKEN_IS_STALE];

export interface Delivery {
  readonly orderNo: string;
  readonly transactionId: string;
  readonly openId: string;
  readonly item: string;
  readonly deliveredAt: Date;
}

export function shippingBody(delivery: Delivery): object {
  return {
    order_key: { order_number_type: BY_TRANSACTION_ID, transaction_id: delivery.transactionId },
    logistics_type: PICKED_UP,
    delivery_mode: ALL_AT_ONCE,
    shipping_list: [{ item_desc: fitText(delivery.item, MAX_ITEM_BYTES) || delivery.orderNo }],
    upload_time: beijingTime(delivery.deliveredAt),
    payer: { openid: delivery.openId },
  };
}

export function isTokenStale(outcome: Outcome<unknown>): boolean {
  return isRefusedWith(outcome, ...TOKEN_IS_STALE);
}

export type Verdict =
  | { readonly kind: 'reported' | 'not_required' | 'retry' }
  | { readonly kind: 'stuck' | 'abandoned'; readonly problem: string };

export function judgeUpload(
  outcome: Outcome<'reported' | 'not_required'>,
  age: { readonly isOverdue: boolean; readonly isHopeless: boolean },
): Verdict {
  if (outcome.kind === 'answered') return { kind: outcome.reply };
  if (isRefusedWith(outcome, ...ALREADY_SHIPPED)) return { kind: 'reported' };

  const problem = outcome.reason;
  if (age.isHopeless) return { kind: 'abandoned', problem };
  const willPass = outcome.kind === 'unknown' || isRefusedWith(outcome, ...WILL_PASS);
  return willPass && !age.isOverdue ? { kind: 'retry' } : { kind: 'stuck', problem };
}

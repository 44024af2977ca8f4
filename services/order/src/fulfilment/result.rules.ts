import { proRata } from '#libs/money';
import {
  chargeOfSpend,
  type Fulfilment,
  isOpen,
  type Payment,
  portionsOf,
} from '../orders/order.rules.js';
import { priceOfSides, type Pricing } from '../quotes/price.rules.js';
import { type Portion, valueOfCoins } from '../wallets/lot.rules.js';

/** About one round. */
interface Result {
  readonly round: number;
  readonly ordered: number;
  readonly delivered: number;
  readonly fault?: string;
}

export interface OrderSoFar {
  readonly goods:
    | { readonly kind: 'arcade'; readonly portions?: readonly Portion[] }
    | { readonly kind: 'top_up' }
    | { readonly kind: 'printer'; readonly pricing: Pricing };
  readonly fulfilment: Fulfilment;
  readonly round: number;
  readonly roundEnded: boolean;
  readonly ordered: number;
  readonly delivered: number;
  readonly carried: number;
  readonly reported: number;
  readonly reportedLate: number;
  readonly amountFen: number;
  readonly restored: boolean;
}

export interface Outcome {
  readonly kind: 'finished';
  readonly fulfilment: 'delivered' | 'partial' | 'failed';
  /** In all rounds together. */
  readonly delivered: number;
  readonly deliveredFen: number;
  readonly refundFen: number;
}

export type Verdict =
  | Outcome
  /** The machine failed outright, and the tenant wants staff to choose a refund or a retry. */
  | { readonly kind: 'held' }
  /** The reprint fell short, and an earlier round may have printed what this would refund. */
  | { readonly kind: 'overlap' }
  /** A shortfall proves nothing after a restore, since more may have come out in the gap. */
  | { readonly kind: 'restored' }
  /** It could be true, but the order has been closed with another count. */
  | { readonly kind: 'disagreement' }
  | { readonly kind: 'earlier_round' | 'repeat' | 'impossible' };

export function judgeResult(order: OrderSoFar, result: Result, holdsFailures: boolean): Verdict {
  const { round, ordered, delivered, fault } = result;
  if (round < order.round) return { kind: 'earlier_round' };
  const wasAsked = round === order.round && ordered === order.ordered - order.carried;
  if (!wasAsked || delivered > ordered || order.fulfilment === 'waiting') {
    return { kind: 'impossible' };
  }

  const total = order.carried + delivered;
  if (!isOpen(order)) return { kind: total === order.delivered ? 'repeat' : 'disagreement' };
  if (order.restored && total < order.ordered) return { kind: 'restored' };
  if (order.reportedLate > order.carried && total < order.ordered) {
    return { kind: order.roundEnded && total <= order.reported ? 'repeat' : 'overlap' };
  }
  if (holdsFailures && delivered === 0 && fault !== undefined) {
    return { kind: order.roundEnded ? 'repeat' : 'held' };
  }
  return outcomeOf(order, total);
}

export function outcomeOf(order: OrderSoFar, delivered: number): Outcome {
  const { ordered, amountFen } = order;
  const deliveredFen = valueOf(order, delivered);
  return {
    kind: 'finished',
    fulfilment: delivered === ordered ? 'delivered' : delivered > 0 ? 'partial' : 'failed',
    delivered,
    deliveredFen,
    refundFen: amountFen - deliveredFen,
  };
}

/** Where an order's money stands once it has finished so. */
export function moneyAfter(
  order: OrderSoFar,
  { delivered, deliveredFen, refundFen }: Outcome,
): { readonly payment: Payment; readonly deliveredFen: number; readonly refundOwedFen?: number } {
  if (portionsOf(order.goods)) return chargeOfSpend(order, delivered, deliveredFen);
  return { payment: refundFen > 0 ? 'refunding' : 'paid', deliveredFen, refundOwedFen: refundFen };
}

/** What `reported` becomes when the machine claims this count for the present round. */
export function afterClaim({ ordered, carried, reported }: OrderSoFar, count: number): number {
  return Math.max(reported, Math.min(carried + count, ordered));
}

/** The value of what the machine says came out, beyond the count that the order was closed at. */
export function lossOf(order: OrderSoFar): number {
  const { delivered, reported } = order;
  if (isOpen(order) || reported <= delivered) return 0;
  return valueOf(order, reported) - valueOf(order, delivered);
}

/** The same beyond what the customer is charged now, which a reversal lowers. */
export function netLossOf(order: OrderSoFar & { readonly deliveredFen: number }): number {
  return isOpen(order) ? 0 : Math.max(0, valueOf(order, order.reported) - order.deliveredFen);
}

/** An offer's coins are alike. Sides and a wallet's coins come out in order, each at its cost. */
function valueOf({ goods, amountFen, ordered }: OrderSoFar, count: number): number {
  const portions = portionsOf(goods);
  if (portions) return valueOfCoins(portions, count);
  return goods.kind === 'printer'
    ? priceOfSides(goods.pricing, count)
    : proRata(amountFen, count, ordered);
}

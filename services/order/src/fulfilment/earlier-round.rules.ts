import { isOpen } from '../orders/order.rules.js';
import type { OrderSoFar } from './result.rules.js';

/** Staff ended a round with a retry, and found that the customer had this much in all. */
export interface Count {
  readonly round: number;
  readonly delivered: number;
}

/** What a printer says came out in one round. */
export interface Claim {
  readonly round: number;
  readonly sides: number;
}

export interface Surplus {
  /** The present round has those sides too, and may yet be kept from printing them. */
  readonly stop: boolean;
  /** These two count from the start of the whole print. */
  readonly counted: number;
  readonly claimed: number;
}

/** Nothing unless the round has printed more than staff counted, and that is news. */
export function findSurplus(
  order: OrderSoFar,
  counts: readonly Count[],
  { round, sides }: Claim,
): Surplus | undefined {
  const carriedInto = (next: number): number =>
    Math.max(0, ...counts.filter((count) => count.round < next).map(({ delivered }) => delivered));

  const counted = carriedInto(round + 1);
  const claimed = Math.min(carriedInto(round) + sides, order.ordered);
  if (claimed <= Math.max(counted, order.reportedLate)) return undefined;
  return { stop: isOpen(order) && claimed > order.carried, counted, claimed };
}

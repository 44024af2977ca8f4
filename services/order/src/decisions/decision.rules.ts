import { type NameOf, namesOf, Refusal, StaffAction } from '#libs/contracts';
import {
  lossOf,
  moneyAfter,
  type OrderSoFar,
  type Outcome,
  outcomeOf,
} from '../fulfilment/result.rules.js';
import { isOpen, type States } from '../orders/order.rules.js';

export type Action = NameOf<typeof StaffAction>;

type Facts = OrderSoFar & States;

export interface Standing extends States {
  readonly round: number;
  readonly delivered: number;
}

export type Ruling = Outcome | { readonly kind: 'retry'; readonly delivered: number };

export interface Effect {
  readonly before: Standing;
  readonly after: Standing;
  readonly refundFen: number;
  readonly lossFen: number;
}

export function legalActions(order: Facts): Action[] {
  return namesOf(StaffAction).filter((action) => checkAction(order, action) === undefined);
}

/** `delivered` is how much the customer has had in all, by the person's own finding. */
export function judgeDecision(order: Facts, action: Action, delivered?: number): Ruling | Refusal {
  const refusal = checkAction(order, action);
  if (refusal) return refusal;

  const { ordered, carried, reported } = order;
  switch (action) {
    case 'refund':
      return outcomeOf(order, carried);
    case 'complete': {
      const count = delivered ?? ordered;
      const least = order.goods.kind === 'top_up' ? ordered : Math.max(carried, 1);
      return checkCount(count, least, ordered) ?? outcomeOf(order, count);
    }
    case 'retry': {
      // What the machine has counted is never put out again, whatever a person believes.
      const why = reported > 0 ? ` ${reported} are already counted.` : '';
      const count = delivered ?? -1;
      return checkCount(count, reported, ordered - 1, why) ?? { kind: 'retry', delivered: count };
    }
  }
}

export function effectOf(order: Facts, ruling: Ruling): Effect {
  const { payment, fulfilment, round } = order;
  const before = { payment, fulfilment, round, delivered: order.delivered };
  const { delivered } = ruling;
  if (ruling.kind === 'retry') {
    const after = { payment, fulfilment: 'in_progress', round: round + 1, delivered } as const;
    return { before, after, refundFen: 0, lossFen: 0 };
  }

  const { refundFen } = ruling;
  const after: Standing = {
    payment: moneyAfter(order, ruling).payment,
    fulfilment: ruling.fulfilment,
    round,
    delivered,
  };
  return { before, after, refundFen, lossFen: lossOf({ ...order, ...after }) };
}

function checkAction(order: Facts, action: Action): Refusal | undefined {
  const { payment, fulfilment } = order;
  if (!isOpen(order)) {
    const state = `payment is ${payment} and its fulfilment is ${fulfilment}`;
    const message = `Staff decide only paid orders that are not finished. This one's ${state}.`;
    const hint =
      action === 'refund' && order.delivered > 0 && order.goods.kind !== 'top_up'
        ? ' See refund-delivered.'
        : '';
    return Refusal.conflict('order_not_open', `${message}${hint}`);
  }
  if (action === 'refund') return undefined;
  if (fulfilment !== 'review') {
    const message = 'The order is in progress. Wait for its result or its review, or refund it.';
    return Refusal.conflict('order_not_in_review', message);
  }
  if (action === 'complete') return undefined;
  if (order.restored) {
    const message = 'The order comes from a backup, so a retry could deliver twice.';
    return Refusal.conflict('order_restored', message);
  }
  if (!order.roundEnded) {
    const message = 'The machine has not said that it stopped, so a retry could deliver twice.';
    return Refusal.conflict('machine_unanswered', message);
  }
  if (order.reported === order.ordered) {
    return Refusal.conflict('nothing_to_retry', 'The machine says that everything came out.');
  }
  return undefined;
}

function checkCount(count: number, least: number, most: number, why = ''): Refusal | undefined {
  if (count >= least && count <= most) return undefined;
  const message = `delivered must be from ${least} to ${most} for this order.${why}`;
  return Refusal.invalid('invalid_count', message);
}

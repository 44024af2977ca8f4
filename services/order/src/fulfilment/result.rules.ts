import { proRata } from '#libs/money';
import type { Fulfilment } from '../orders/order.rules.js';

interface Count {
  readonly round: number;
  readonly ordered: number;
  readonly delivered: number;
}

export interface OrderSoFar extends Count {
  readonly fulfilment: Fulfilment;
  readonly amountFen: number;
}

export interface Outcome {
  readonly kind: 'finished';
  readonly fulfilment: 'delivered' | 'partial' | 'failed';
  readonly deliveredFen: number;
  readonly refundFen: number;
}

export type Verdict = Outcome | { readonly kind: 'earlier_round' | 'repeat' | 'contradiction' };

export function judgeResult(order: OrderSoFar, result: Count): Verdict {
  const { round, ordered, delivered } = result;
  if (round < order.round) return { kind: 'earlier_round' };
  if (round > order.round || ordered !== order.ordered || delivered > ordered) {
    return { kind: 'contradiction' };
  }

  switch (order.fulfilment) {
    case 'waiting':
      return { kind: 'contradiction' };
    case 'delivered':
    case 'partial':
    case 'failed':
      return { kind: delivered === order.delivered ? 'repeat' : 'contradiction' };
    case 'in_progress':
    case 'review': {
      const deliveredFen = proRata(order.amountFen, delivered, ordered);
      const fulfilment = delivered === ordered ? 'delivered' : delivered > 0 ? 'partial' : 'failed';
      return {
        kind: 'finished',
        fulfilment,
        deliveredFen,
        refundFen: order.amountFen - deliveredFen,
      };
    }
  }
}

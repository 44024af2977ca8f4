import { Refusal } from '#libs/contracts';
import { type Fulfilment, type Goods, isOpen } from '../orders/order.rules.js';

export interface Cancellable {
  readonly goods: Pick<Goods, 'kind'>;
  readonly fulfilment: Fulfilment;
  readonly round: number;
  readonly cancelRound: number | null;
  readonly carried: number;
  readonly delivered: number;
}

export type Step = 'close_payment' | 'ask_dispatch' | 'repeat';

export function judgeCancel(order: Cancellable): Step | Refusal {
  if (order.fulfilment === 'waiting') return 'close_payment';
  if (!isOpen(order)) {
    if (endedAsCancelled(order)) return 'repeat';
    return Refusal.conflict(
      'order_finished',
      'The order has ended, so there is nothing to cancel.',
    );
  }
  if (order.fulfilment === 'review') {
    const message = 'Staff are checking what came out, and will complete the order or refund it.';
    return Refusal.conflict('order_in_review', message);
  }
  if (order.goods.kind === 'arcade') {
    const message = 'Paid coins cannot be cancelled. Any that do not drop are refunded.';
    return Refusal.conflict('coins_not_cancellable', message);
  }
  return 'ask_dispatch';
}

/** Of a finished order: the customer asked to stop its last round, and nothing came out in it. */
export function endedAsCancelled(order: Cancellable, delivered = order.delivered): boolean {
  return order.cancelRound === order.round && delivered === order.carried;
}

import type { Transaction } from '#libs/messaging';
import { alertStaff } from '../alerts/order-alerts.js';
import type { Order } from '../orders/order.entity.js';
import { lockOrder, moveOrder } from '../orders/order.queries.js';
import { isOpen } from '../orders/order.rules.js';

const REASON =
  'It was unfinished in the backup that has been restored, so it may have been delivered or ' +
  'refunded since. Find out which, then complete it or refund it.';

/** Sends the paid ones to review, and marks the others, which go there if they turn out to be paid. */
export async function holdUnfinishedOrders(tx: Transaction): Promise<string> {
  const marked = await tx.query<Pick<Order, 'orderNo' | 'fulfilment'>>(
    `UPDATE orders SET restored = true
     WHERE fulfilment IN ('waiting', 'in_progress', 'review') AND NOT restored
     RETURNING order_no AS "orderNo", fulfilment`,
  );
  const paid = marked.filter(isOpen);
  for (const { orderNo } of paid) await holdRestored(tx, await lockOrder(tx, orderNo));

  const unpaid = marked.length - paid.length;
  return `Orders sent to review: ${paid.length}. Unpaid ones that go there if paid: ${unpaid}.`;
}

/** The order is paid, and locked. */
export async function holdRestored(tx: Transaction, order: Order): Promise<void> {
  const earlier = order.fulfilment === 'review' ? order.doubt : null;
  const reason = earlier ? `${REASON} It was in review already: ${earlier.reason}` : REASON;
  await moveOrder(tx, order, { fulfilment: 'review', doubt: { cause: 'restored', reason } });
  tx.record(order.orderNo, 'order_in_review', REASON);
  alertStaff(tx, order, 'order_held', REASON);
}

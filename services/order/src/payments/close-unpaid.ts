import { PaymentCloseRequested } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import type { Order } from '../orders/order.entity.js';
import { claimClose, moveOrder } from '../orders/order.queries.js';

/** Once the order has failed, a payment that beats the close is refunded and starts nothing. */
export async function closeUnpaid(tx: Transaction, order: Order): Promise<void> {
  const { orderNo, tenantId } = order;
  // A restored one may have been paid and delivered, so it waits for WeChat's answer.
  if (!order.restored) await moveOrder(tx, order, { fulfilment: 'failed', finishedAt: new Date() });
  if (await claimClose(tx, orderNo)) tx.emit(PaymentCloseRequested, { orderNo, tenantId });
}

import { PaymentClosed } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import { Payment } from './payment.entity.js';

/** Answers the order's request to close, unless it has had its answer. */
export async function closePayment(tx: Transaction, payment: Payment, why: string): Promise<void> {
  const { orderNo, state } = payment;
  if (state === 'closed' || state === 'paid') return;
  await tx.manager.update(Payment, { orderNo }, { state: 'closed' });
  tx.emit(PaymentClosed, { orderNo });
  tx.record(orderNo, 'payment_closed', why);
}

import { Controller } from '@nestjs/common';
import { PaymentSucceeded, toDate } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { endedAsCancelled } from '../cancelling/cancel.rules.js';
import { requestFulfilment, startOutput } from '../fulfilment/request-fulfilment.js';
import { lockOrder, moveOrder } from '../orders/order.queries.js';
import { requestRefund } from '../refunds/request-refund.js';
import { holdRestored } from '../restore/hold-restored.js';
import { creditTopUp } from '../wallets/top-up.js';

@Controller()
export class RecordPayment {
  @OnEvent(PaymentSucceeded)
  async handle(payment: PaymentSucceeded, tx: Transaction): Promise<void> {
    const { orderNo, transactionId, amountFen } = payment;
    const order = await lockOrder(tx, orderNo);
    if (order.transactionId === transactionId) return;
    if (order.paidAt !== null || amountFen !== order.amountFen) {
      throw new Error(`Payment ${transactionId} of ${amountFen} fen does not fit order ${orderNo}`);
    }

    const paid = { transactionId, paidAt: toDate(payment.paidAt) };
    if (order.fulfilment === 'failed') {
      // The customer was told that the order is over, and may have left the machine.
      await moveOrder(tx, order, { ...paid, payment: 'refunding', refundOwedFen: amountFen });
      const cancelled = endedAsCancelled(order);
      const state = cancelled ? 'cancelled' : 'closed';
      tx.record(orderNo, 'paid_too_late', `The order was already ${state}`);
      return requestRefund(tx, order, amountFen, cancelled ? '订单已取消' : '订单已关闭');
    }

    const { goods } = order;
    const open = await moveOrder(tx, order, {
      ...paid,
      payment: 'paid',
      fulfilment: 'in_progress',
      outputRequested: goods.kind !== 'top_up',
    });
    if (order.restored) {
      // Dated before the restore, the request is recorded as uncertain and never reaches a machine.
      if (open.outputRequested) requestFulfilment(tx, open, order.createdAt);
      return holdRestored(tx, open);
    }
    if (goods.kind === 'top_up') await creditTopUp(tx, open, goods);
    else startOutput(tx, open, paid.paidAt);
  }
}

import { Controller } from '@nestjs/common';
import { PaymentClosed } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { lockOrder, moveOrder } from '../orders/order.queries.js';
import { awaitsPayment } from '../orders/order.rules.js';

@Controller()
export class RecordClosure {
  @OnEvent(PaymentClosed)
  async handle({ orderNo }: PaymentClosed, tx: Transaction): Promise<void> {
    const order = await lockOrder(tx, orderNo);
    if (!awaitsPayment(order)) return;

    const finishedAt = order.finishedAt ?? new Date();
    await moveOrder(tx, order, { payment: 'closed', fulfilment: 'failed', finishedAt });
    tx.record(orderNo, 'order_closed', 'It was not paid');
  }
}

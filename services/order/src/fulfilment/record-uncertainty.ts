import { Controller } from '@nestjs/common';
import { FulfilmentUncertain } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { lockOrder, moveOrder } from '../orders/order.queries.js';

/** The money stays where it is: neither shared nor refunded. */
@Controller()
export class RecordUncertainty {
  @OnEvent(FulfilmentUncertain)
  async handle({ orderNo, round, reason }: FulfilmentUncertain, tx: Transaction): Promise<void> {
    const order = await lockOrder(tx, orderNo);
    // A result may have overtaken this message.
    if (round !== order.round || order.fulfilment !== 'in_progress') return;

    await moveOrder(tx, order, { fulfilment: 'review' });
    tx.record(orderNo, 'order_in_review', reason);
  }
}

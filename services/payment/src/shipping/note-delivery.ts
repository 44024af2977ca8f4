import { Controller } from '@nestjs/common';
import { OrderCompleted, toDate, TopUpCompleted } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';

/** Writes down that a report may be due. `ReportDeliveries` finds out at its next pass, and makes it. */
@Controller()
export class NoteDelivery {
  @OnEvent(TopUpCompleted)
  handleTopUp(topUp: OrderCompleted, tx: Transaction): Promise<void> {
    return this.handle(topUp, tx);
  }

  @OnEvent(OrderCompleted)
  async handle({ orderNo, tenantId, completedAt }: OrderCompleted, tx: Transaction): Promise<void> {
    await tx.write(
      `INSERT INTO shipment (order_no, tenant_id, app_id, open_id, transaction_id, item,
                             delivered_at, state, watched_since, due_at)
       SELECT order_no, $2, app_id, open_id, transaction_id, request ->> 'description',
              $3, 'due', now(), now()
       FROM attempt WHERE order_no = $1 AND state = 'paid'
       ON CONFLICT DO NOTHING`,
      [orderNo, tenantId, toDate(completedAt)],
    );
  }
}

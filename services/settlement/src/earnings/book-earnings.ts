import { Controller } from '@nestjs/common';
import { OrderCompleted, toDate } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { formatYuan } from '#libs/money';
import { Earning } from './earning.entity.js';
import { divide } from './earning.rules.js';

@Controller()
export class BookEarnings {
  @OnEvent(OrderCompleted)
  async handle(order: OrderCompleted, tx: Transaction): Promise<void> {
    const { orderNo, earningType, tenantId, storeId, machineId } = order;
    // Two announcements at once fail on the key, and the one that is retried ends here.
    if (await tx.manager.existsBy(Earning, { orderNo, earningType })) return;

    const sale = { orderNo, earningType, tenantId, storeId, machineId };
    const earnedAt = toDate(order.completedAt);
    const parts = divide(order.deliveredFen, order.shares);
    await tx.manager.insert(
      Earning,
      parts.map((part, position) => ({ ...sale, ...part, position, earnedAt })),
    );
    const among = parts.length === 1 ? 'to the operator' : `among ${parts.length} beneficiaries`;
    tx.record(orderNo, 'earnings_booked', `${formatYuan(order.deliveredFen)} ${among}`);
  }
}

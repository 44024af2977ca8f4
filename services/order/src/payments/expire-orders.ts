import { Injectable } from '@nestjs/common';
import { PaymentCloseRequested } from '#libs/contracts';
import { Database } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { OrderSettings } from '../config.js';
import { claimExpired } from '../orders/order.queries.js';

const BATCH = 100;

/** Only asks: the customer may have paid in the last second, and only WeChat knows. */
@Injectable()
export class ExpireOrders extends Sweep {
  constructor(
    private readonly database: Database,
    settings: OrderSettings,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
  }

  protected pass(): Promise<boolean> {
    return this.database.transaction(async (tx) => {
      const orders = await claimExpired(tx, BATCH);
      for (const { orderNo, tenantId } of orders) {
        tx.emit(PaymentCloseRequested, { orderNo, tenantId });
        tx.record(orderNo, 'order_expired', 'No payment is known; asking WeChat to close it');
      }
      return orders.length === BATCH;
    });
  }
}

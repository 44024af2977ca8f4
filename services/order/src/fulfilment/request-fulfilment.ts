import { CoinsRequested, PrintRequested, toTimestamp } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import type { Order } from '../orders/order.entity.js';
import { quantity } from '../orders/order.rules.js';

export function requestFulfilment(tx: Transaction, order: Order, waitingSince: Date): void {
  const { orderNo, round, tenantId, deviceId, goods, ordered } = order;
  const request = { orderNo, round, tenantId, waitingSince: toTimestamp(waitingSince) };

  switch (goods.kind) {
    case 'arcade':
      tx.emit(CoinsRequested, { ...request, imei: deviceId, coins: ordered });
      break;
    case 'printer': {
      const { fileId, sha256 } = goods;
      tx.emit(PrintRequested, {
        ...request,
        printerId: deviceId,
        fileId,
        sha256,
        impressions: ordered,
      });
      break;
    }
  }
  tx.record(orderNo, 'order_paid', `Asked for ${quantity(goods, ordered)}`);
}

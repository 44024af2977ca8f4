import { type Fields, type OrderCompleted, present, toTimestamp } from '#libs/contracts';
import { receiptsOfCoins } from '../wallets/lot.rules.js';
import type { Order } from './order.entity.js';
import { portionsOf } from './order.rules.js';

export const PURCHASE = { arcade: 'coins', printer: 'print', top_up: 'top_up' } as const;

/** Of an order that has delivered something. It is the same whenever it is asked for. */
export function saleOf(order: Order): Fields<OrderCompleted> {
  const { orderNo, tenantId, storeId, storeName, machineId, machineName, shares } = order;
  return {
    orderNo,
    tenantId,
    storeId,
    storeName,
    machineId,
    machineName,
    transactionId: order.transactionId ?? undefined,
    topUps: receiptsOfCoins(portionsOf(order.goods) ?? [], order.delivered),
    earningType: PURCHASE[order.goods.kind],
    deliveredFen: order.soldFen,
    shares,
    completedAt: toTimestamp(present(order.finishedAt)),
  };
}

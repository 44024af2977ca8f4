import {
  type Doubt,
  DoubtCause,
  type Fields,
  FulfilmentState,
  MachineKind,
  memberOf,
  type OrderSummary,
  PaidWith,
  PaymentState,
  present,
  PurchaseKind,
  toTimestamp,
} from '#libs/contracts';
import type { Order } from '../orders/order.entity.js';
import { machineKindOf } from '../orders/order.rules.js';
import { PURCHASE } from '../orders/sale.js';

export function summaryOf(order: Order): Fields<OrderSummary> {
  const { orderNo, tenantId, storeId, storeName, machineId, machineName, deviceId, goods } = order;
  const { amountFen, refundedFen, refundOwedFen, ordered, delivered, paidAt, finishedAt } = order;
  const place = { tenantId, storeId, storeName, machineId, machineName, deviceId };
  const sums = { amountFen, refundedFen, refundOwedFen, ordered, delivered };
  return {
    orderNo,
    ...place,
    ...sums,
    kind: memberOf(MachineKind, machineKindOf(goods)),
    purchase: memberOf(PurchaseKind, PURCHASE[goods.kind]),
    paidWith: order.saleKind === 'spend' ? PaidWith.WALLET : PaidWith.WECHAT,
    payment: memberOf(PaymentState, order.payment),
    fulfilment: memberOf(FulfilmentState, order.fulfilment),
    transactionId: order.transactionId ?? undefined,
    createdAt: toTimestamp(order.createdAt),
    paidAt: paidAt ? toTimestamp(paidAt) : undefined,
    finishedAt: finishedAt ? toTimestamp(finishedAt) : undefined,
  };
}

/** Undefined unless it is in review. */
export function doubtOf(order: Order): Fields<Doubt> | undefined {
  if (order.fulfilment !== 'review') return undefined;
  const { cause, reason } = present(order.doubt);
  return {
    cause: memberOf(DoubtCause, cause),
    reason,
    since: toTimestamp(present(order.waitingSince)),
    carried: order.carried,
    reported: order.reported,
    machineStopped: order.roundEnded,
  };
}

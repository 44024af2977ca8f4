import { calls, event } from './contract.js';
import * as proto from './gen/scanvend/order/v1/order_pb.js';

export * from './gen/scanvend/order/v1/order_pb.js';

export const Orders = calls('order', proto.OrderService);

export type OrderCompleted = proto.OrderCompleted;
export const OrderCompleted = event('order.completed', proto.OrderCompletedSchema, [
  'settlement',
  'payment',
]);

import type { ServiceDefinition } from '#libs/service';
import { OrderSettings } from './config.js';
import { DecisionRecord } from './decisions/decision.entity.js';
import { Orders1798200000001 } from './migrations/1798200000001-orders.js';
import { RestoredOrders1798800000002 } from './migrations/1798800000002-restored-orders.js';
import { OrderModule } from './order.module.js';
import { Order } from './orders/order.entity.js';
import { Quote } from './quotes/quote.entity.js';
import { Refund } from './refunds/refund.entity.js';
import { ReversalRecord } from './reversals/reversal.entity.js';
import { holdUnfinishedOrders } from './restore/hold-restored.js';

export const order: ServiceDefinition = {
  name: 'order',
  module: OrderModule,
  settings: OrderSettings,
  schema: {
    entities: [Quote, Order, Refund, DecisionRecord, ReversalRecord],
    migrations: [Orders1798200000001, RestoredOrders1798800000002],
  },
  afterRestore: holdUnfinishedOrders,
};

import type { ServiceDefinition } from '#libs/service';
import { PaymentSettings } from './config.js';
import { App, Merchant, WeChatKey } from './merchants/merchant.entity.js';
import { Payments1798200000001 } from './migrations/1798200000001-payments.js';
import { BillsAndShipments1798200000002 } from './migrations/1798200000002-bills-and-shipments.js';
import { ForgottenRefunds1798800000003 } from './migrations/1798800000003-forgotten-refunds.js';
import { PaymentModule } from './payment.module.js';
import { Attempt, Payment } from './payments/payment.entity.js';
import { Refund } from './refunds/refund.entity.js';
import { Shipment } from './shipping/shipment.entity.js';

export const payment: ServiceDefinition = {
  name: 'payment',
  module: PaymentModule,
  settings: PaymentSettings,
  schema: {
    entities: [Merchant, WeChatKey, App, Payment, Attempt, Refund, Shipment],
    migrations: [
      Payments1798200000001,
      BillsAndShipments1798200000002,
      ForgottenRefunds1798800000003,
    ],
  },
};

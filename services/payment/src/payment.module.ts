import { Module } from '@nestjs/common';
import { SecretBox } from '#libs/runtime';
import { PaymentSettings } from './config.js';
import { Accounts } from './merchants/accounts.js';
import { IdentifyCustomer } from './merchants/identify-customer.js';
import { MerchantAlerts } from './merchants/merchant-alerts.js';
import { RegisterMerchant } from './merchants/register-merchant.js';
import { ReceiveNotification } from './notifications/receive-notification.js';
import { Expedite } from './payments/expedite.js';
import { FollowAttempts } from './payments/follow-attempts.js';
import { Prepay } from './payments/prepay.js';
import { RequestClose } from './payments/request-close.js';
import { FollowRefunds } from './refunds/follow-refunds.js';
import { OweRefund } from './refunds/owe-refund.js';

@Module({
  controllers: [
    RegisterMerchant,
    IdentifyCustomer,
    Prepay,
    Expedite,
    RequestClose,
    OweRefund,
    ReceiveNotification,
  ],
  providers: [
    {
      provide: SecretBox,
      inject: [PaymentSettings],
      useFactory: (settings: PaymentSettings) => new SecretBox(settings.secretsKey),
    },
    Accounts,
    MerchantAlerts,
    FollowAttempts,
    FollowRefunds,
  ],
})
export class PaymentModule {}

import { Module } from '@nestjs/common';
import { SecretBox } from '#libs/runtime';
import type { JudgesReadiness } from '#libs/service';
import { FetchBills } from './bills/fetch-bills.js';
import { ListBillRows } from './bills/list-bill-rows.js';
import { PaymentSettings } from './config.js';
import { Accounts } from './merchants/accounts.js';
import { Certificates } from './merchants/certificates.js';
import { IdentifyCustomer } from './merchants/identify-customer.js';
import { ListMerchants } from './merchants/list-merchants.js';
import { MerchantAlerts } from './merchants/merchant-alerts.js';
import { RefreshCertificates } from './merchants/refresh-certificates.js';
import { RegisterMerchant } from './merchants/register-merchant.js';
import { ReceiveNotification } from './notifications/receive-notification.js';
import { StrangerLimit } from './notifications/stranger-limit.js';
import { CheckAttempt } from './payments/check-attempt.js';
import { Expedite } from './payments/expedite.js';
import { FollowAttempts } from './payments/follow-attempts.js';
import { Prepay } from './payments/prepay.js';
import { RecordTrade } from './payments/record-trade.js';
import { RequestClose } from './payments/request-close.js';
import { Reannounce } from './records/reannounce.js';
import { ReadRecords } from './records/read-records.js';
import { FollowRefunds } from './refunds/follow-refunds.js';
import { OweRefund } from './refunds/owe-refund.js';
import { RetryRefund } from './refunds/retry-refund.js';
import { ShowRefunds } from './refunds/show-refunds.js';
import { NoteDelivery } from './shipping/note-delivery.js';
import { ReportDeliveries } from './shipping/report-deliveries.js';
import { ShippingApi } from './shipping/shipping-api.js';

@Module({
  controllers: [
    RegisterMerchant,
    ListMerchants,
    IdentifyCustomer,
    Prepay,
    Expedite,
    RequestClose,
    OweRefund,
    ShowRefunds,
    RetryRefund,
    ReceiveNotification,
    FetchBills,
    ListBillRows,
    NoteDelivery,
    ReadRecords,
    Reannounce,
  ],
  providers: [
    {
      provide: SecretBox,
      inject: [PaymentSettings],
      useFactory: (settings: PaymentSettings) => new SecretBox(settings.secretsKey),
    },
    Accounts,
    Certificates,
    RefreshCertificates,
    MerchantAlerts,
    StrangerLimit,
    RecordTrade,
    CheckAttempt,
    FollowAttempts,
    FollowRefunds,
    ShippingApi,
    ReportDeliveries,
  ],
})
export class PaymentModule implements JudgesReadiness {
  /** WeChat's notifications need only the database, and must get through while NATS is down. */
  whyUnready(): undefined {
    return undefined;
  }
}

import { Module } from '@nestjs/common';
import { WatchStuckOrders } from './alerts/watch-stuck-orders.js';
import { CancelOrder } from './cancelling/cancel-order.js';
import { CloseCase } from './cases/close-case.js';
import { ListCases } from './cases/list-cases.js';
import { OpenCase } from './cases/open-case.js';
import { CutRemainder } from './decisions/cut-remainder.js';
import { DecideOrder } from './decisions/decide-order.js';
import { RecordResult } from './fulfilment/record-result.js';
import { RecordUncertainty } from './fulfilment/record-uncertainty.js';
import { DescribeMachine } from './machines/describe-machine.js';
import { Machines } from './machines/machines.js';
import { ListOrders } from './orders/list-orders.js';
import { OrderViews } from './orders/order-views.js';
import { PlaceOrder } from './orders/place-order.js';
import { PricePurchase } from './orders/price-purchase.js';
import { ShowOrder } from './orders/show-order.js';
import { ExpireOrders } from './payments/expire-orders.js';
import { HoldPrintFile } from './payments/hold-print-file.js';
import { HurryPayment } from './payments/hurry-payment.js';
import { PayOrder } from './payments/pay-order.js';
import { RecordClosure } from './payments/record-closure.js';
import { RecordPayment } from './payments/record-payment.js';
import { StartPayment } from './payments/start-payment.js';
import { CreateQuote } from './quotes/create-quote.js';
import { PruneQuotes } from './quotes/prune-quotes.js';
import { ListSpares } from './reassignment/list-spares.js';
import { ReassignOrder } from './reassignment/reassign-order.js';
import { ReadRecords } from './records/read-records.js';
import { Reannounce } from './records/reannounce.js';
import { RecordRefund } from './refunds/record-refund.js';
import { ListReviews } from './reports/list-reviews.js';
import { ReviewMetrics } from './reports/review-metrics.js';
import { SearchOrders } from './reports/search-orders.js';
import { SumSales } from './reports/sum-sales.js';
import { ReverseOrder } from './reversals/reverse-order.js';
import { GrantCoins } from './wallets/grant-coins.js';
import { RefundWallet } from './wallets/refund-wallet.js';
import { ShowWallets } from './wallets/show-wallets.js';

@Module({
  controllers: [
    DescribeMachine,
    CreateQuote,
    PlaceOrder,
    PayOrder,
    ShowOrder,
    ListOrders,
    OpenCase,
    ListCases,
    CloseCase,
    CancelOrder,
    ListSpares,
    ReassignOrder,
    RecordPayment,
    RecordClosure,
    RecordResult,
    RecordUncertainty,
    RecordRefund,
    DecideOrder,
    ReverseOrder,
    ShowWallets,
    RefundWallet,
    GrantCoins,
    SearchOrders,
    ListReviews,
    SumSales,
    ReadRecords,
    Reannounce,
  ],
  providers: [
    Machines,
    OrderViews,
    PricePurchase,
    HoldPrintFile,
    StartPayment,
    HurryPayment,
    CutRemainder,
    ExpireOrders,
    PruneQuotes,
    WatchStuckOrders,
    ReviewMetrics,
  ],
})
export class OrderModule {}

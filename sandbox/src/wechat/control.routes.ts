import type { FastifyInstance } from 'fastify';
import { z } from 'zod';
import { beijingTime } from './formats.js';
import type { Merchants } from './merchants.js';
import type { Delivery, Notifications } from './notifications.js';
import { paymentNotice } from './pay-replies.js';
import type { Payments } from './payments.js';
import type { Payment, Refund, TradeState } from './records.js';
import { type Refunds, sumFen } from './refunds.js';

const MAX_NOTIFICATION_COPIES = 100;

const MerchantPath = z.object({ mchId: z.string().regex(/^\d{1,32}$/, 'must be 1 to 32 digits') });
const MerchantBody = z.strictObject({
  appId: z.string().regex(/^[\w-]{1,32}$/, 'must be 1 to 32 letters, digits, _ and -'),
});
const payPackage = z.string().startsWith('prepay_id=');
const PaymentQuery = z.object({ package: payPackage });
const PayBody = z.strictObject({
  package: payPackage,
  notifications: z.int().min(0).max(MAX_NOTIFICATION_COPIES).default(1),
});

export interface PaymentView {
  outTradeNo: string;
  tradeState: TradeState;
  transactionId?: string;
  expiresAt: string;
  totalFen: number;
  /** Counts only refunds that have succeeded. */
  refundedFen: number;
  refunds: { outRefundNo: string; amountFen: number; status: Refund['status'] }[];
  /** The payment's notification has not been accepted, and will be sent again. */
  notificationPending: boolean;
}

export interface PayResult extends PaymentView {
  deliveries: Delivery[];
}

interface Parts {
  merchants: Merchants;
  payments: Payments;
  refunds: Refunds;
  notifications: Notifications;
}

export function addControlRoutes(app: FastifyInstance, parts: Parts): void {
  const { merchants, payments, notifications } = parts;

  app.put('/sandbox/merchants/:mchId', ({ params, body }) =>
    merchants.enrol(MerchantPath.parse(params).mchId, MerchantBody.parse(body).appId),
  );

  app.post('/sandbox/pay', async (request): Promise<PayResult> => {
    const body = PayBody.parse(request.body);
    const payment = payments.pay(payments.getByPackage(body.package));
    const deliveries = await notifications.send(paymentNotice(payment), body.notifications);
    return { ...viewOf(payment, parts), deliveries };
  });

  app.get('/sandbox/payments', ({ query }) =>
    viewOf(payments.getByPackage(PaymentQuery.parse(query).package), parts),
  );
}

function viewOf(payment: Payment, { refunds, notifications }: Parts): PaymentView {
  const accepted = refunds.of(payment);
  return {
    outTradeNo: payment.request.out_trade_no,
    tradeState: refunds.tradeStateOf(payment),
    transactionId: payment.paid?.transactionId,
    expiresAt: beijingTime(payment.expiresAtMs),
    totalFen: payment.request.amount.total,
    refundedFen: sumFen(accepted.filter(({ status }) => status === 'SUCCESS')),
    refunds: accepted.map(({ request, status }) => ({
      outRefundNo: request.out_refund_no,
      amountFen: request.amount.refund,
      status,
    })),
    notificationPending: notifications.isPending(payment.prepayId),
  };
}

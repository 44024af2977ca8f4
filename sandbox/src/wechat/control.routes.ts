import type { FastifyInstance } from 'fastify';
import type { AccessTokens } from './access-tokens.js';
import {
  CloseBody,
  MerchantBody,
  MerchantChanges,
  MerchantPath,
  PayBody,
  PaymentQuery,
  RefundPath,
  RefundSettlement,
  RequestsQuery,
} from './control-requests.js';
import { Fault, type Faults } from './faults.js';
import { beijingTime } from './formats.js';
import type { Merchants } from './merchants.js';
import type { Delivery, Notifications } from './notifications.js';
import { paymentNotice } from './pay-replies.js';
import type { Payments } from './payments.js';
import type { Payment, Refund, RefundStatus, TradeState } from './records.js';
import { type Refunds, sumFen } from './refunds.js';
import type { RequestLog } from './request-log.js';
import { checkPaySign } from './signatures.js';

interface RefundView {
  outRefundNo: string;
  amountFen: number;
  status: RefundStatus;
}

export interface PaymentView {
  outTradeNo: string;
  tradeState: TradeState;
  transactionId?: string;
  expiresAt: string;
  totalFen: number;
  /** Counts only refunds that have succeeded. */
  refundedFen: number;
  refunds: RefundView[];
  /** The payment's notification has not been accepted, and will be sent again. */
  notificationPending: boolean;
  /** The delivery reports that were accepted, oldest first. */
  shipping: { logisticsType: number; itemDesc: string }[];
}

export interface PayResult extends PaymentView {
  deliveries: Delivery[];
}

export interface SettleResult extends RefundView {
  deliveries: Delivery[];
}

export interface IssuedCertificate {
  serial: string;
  certificatePem: string;
}

interface Parts {
  merchants: Merchants;
  payments: Payments;
  refunds: Refunds;
  notifications: Notifications;
  tokens: AccessTokens;
  faults: Faults;
  log: RequestLog;
}

export function addControlRoutes(app: FastifyInstance, parts: Parts): void {
  addMerchantControls(app, parts);
  addPaymentControls(app, parts);
  addFaultControls(app, parts);
}

function addMerchantControls(app: FastifyInstance, { merchants, tokens }: Parts): void {
  app.put('/sandbox/merchants/:mchId', ({ params, body }) => {
    const { mchId } = MerchantPath.parse(params);
    const { appId, keyMode } = MerchantBody.parse(body);
    return merchants.enrol(mchId, appId, keyMode);
  });

  app.patch('/sandbox/merchants/:mchId', ({ params, body }) => {
    const { expireTokens, ...changes } = MerchantChanges.parse(body);
    const merchant = merchants.adjust(MerchantPath.parse(params).mchId, changes);
    if (expireTokens) for (const appId of merchant.appIds) tokens.expire(appId);
    return merchant.controls;
  });

  app.post(
    '/sandbox/merchants/:mchId/certificates',
    async ({ params }): Promise<IssuedCertificate> => {
      const issued = await merchants.rotateCertificate(MerchantPath.parse(params).mchId);
      return { serial: issued.serial, certificatePem: issued.certificatePem };
    },
  );
}

function addPaymentControls(app: FastifyInstance, parts: Parts): void {
  const { merchants, payments, refunds, notifications } = parts;

  app.post('/sandbox/pay', async (request): Promise<PayResult> => {
    const body = PayBody.parse(request.body);
    const order = payments.getByPackage(body.package);
    if (body.payParams) checkPaySign(merchants, order, body.payParams);
    const payment = payments.pay(order, body);
    const deliveries = await notifications.send(paymentNotice(payment), body.notifications);
    return { ...viewOf(payments.getByPackage(body.package), parts), deliveries };
  });

  app.post('/sandbox/close', ({ body }) =>
    viewOf(payments.closeInConsole(payments.getByPackage(CloseBody.parse(body).package)), parts),
  );

  app.get('/sandbox/payments', ({ query }) =>
    viewOf(payments.getByPackage(PaymentQuery.parse(query).package), parts),
  );

  app.post('/sandbox/refunds/:outRefundNo', async ({ params, body }): Promise<SettleResult> => {
    const { outRefundNo } = RefundPath.parse(params);
    const { refund, deliveries } = await refunds.settle(outRefundNo, RefundSettlement.parse(body));
    return { ...refundViewOf(refund), deliveries };
  });
}

function addFaultControls(app: FastifyInstance, { faults, log }: Parts): void {
  app.post('/sandbox/faults', ({ body }) => {
    faults.add(Fault.parse(body));
    return faults.left();
  });

  app.get('/sandbox/faults', () => faults.left());

  app.delete('/sandbox/faults', () => {
    faults.clear();
    return faults.left();
  });

  app.get('/sandbox/requests', ({ query }) => log.list(RequestsQuery.parse(query).match));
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
    refunds: accepted.map(refundViewOf),
    notificationPending: notifications.isPending(payment.prepayId),
    shipping: (payment.shipments ?? []).map(({ logisticsType, parcel }) => ({
      logisticsType,
      itemDesc: parcel.item_desc,
    })),
  };
}

function refundViewOf({ request, status }: Refund): RefundView {
  return { outRefundNo: request.out_refund_no, amountFen: request.amount.refund, status };
}

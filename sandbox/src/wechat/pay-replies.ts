import { beijingTime } from './formats.js';
import type { Merchant } from './merchants.js';
import type { Notice } from './notifications.js';
import type { Payment, Refund, RefundStatus, TradeState } from './records.js';
import { encrypt } from './signatures.js';

const RECEIVING_ACCOUNT = '支付用户零钱';

const descriptions: Record<TradeState, string> = {
  NOTPAY: '订单未支付',
  SUCCESS: '支付成功',
  CLOSED: '订单已关闭',
  REFUND: '交易发生退款',
};

const refundSummaries: Record<RefundStatus, string> = {
  PROCESSING: '退款处理中',
  SUCCESS: '退款成功',
  CLOSED: '退款关闭',
  ABNORMAL: '退款异常',
};

/** Before payment it leaves out all that WeChat may leave out, including `amount`. */
export function transactionReply({ request, paid }: Payment, state: TradeState): object {
  const { total, currency } = request.amount;
  const coupon = paid?.coupon;
  const payerTotal = total - (coupon?.amountFen ?? 0);
  return {
    appid: request.appid,
    mchid: request.mchid,
    out_trade_no: request.out_trade_no,
    trade_state: state,
    trade_state_desc: descriptions[state],
    ...(paid && {
      transaction_id: paid.transactionId,
      trade_type: 'JSAPI',
      bank_type: 'OTHERS',
      attach: request.attach ?? '',
      success_time: beijingTime(paid.atMs),
      payer: request.payer,
      amount: { total, payer_total: payerTotal, currency, payer_currency: currency },
      promotion_detail: coupon && [
        {
          coupon_id: paid.transactionId.slice(-11),
          type: coupon.type,
          amount: coupon.amountFen,
          currency,
        },
      ],
    }),
  };
}

export function paymentNotice(payment: Payment): Notice {
  return {
    key: payment.prepayId,
    mchId: payment.request.mchid,
    subjects: [payment.request.out_trade_no, payment.request.appid, payment.request.mchid],
    url: payment.request.notify_url,
    eventType: 'TRANSACTION.SUCCESS',
    summary: '支付成功',
    resourceType: 'transaction',
    resource: transactionReply(payment, 'SUCCESS'),
  };
}

export function refundReply(refund: Refund): object {
  const shared = refundFields(refund);
  return {
    ...shared,
    status: refund.status,
    channel: 'ORIGINAL',
    create_time: beijingTime(refund.acceptedAtMs),
    amount: { ...shared.amount, currency: refund.request.amount.currency },
  };
}

export function refundNotice(refund: Refund, appId: string, url: string): Notice {
  return {
    key: `${refund.refundId}/${refund.status}`,
    mchId: refund.mchId,
    subjects: [refund.request.out_refund_no, refund.outTradeNo, appId, refund.mchId],
    url,
    eventType: `REFUND.${refund.status}`,
    summary: refundSummaries[refund.status],
    resourceType: 'refund',
    // A notification says refund_status where a reply says status.
    resource: { ...refundFields(refund), mchid: refund.mchId, refund_status: refund.status },
  };
}

export function certificatesReply(merchant: Merchant): object {
  return {
    data: merchant.certificates.map((certificate) => ({
      serial_no: certificate.serial,
      effective_time: beijingTime(certificate.effectiveAtMs),
      expire_time: beijingTime(certificate.expiresAtMs),
      encrypt_certificate: encrypt(merchant, 'certificate', certificate.certificatePem),
    })),
  };
}

function refundFields(refund: Refund): { amount: object; [field: string]: unknown } {
  const { total, refund: refundFen } = refund.request.amount;
  return {
    refund_id: refund.refundId,
    out_refund_no: refund.request.out_refund_no,
    transaction_id: refund.transactionId,
    out_trade_no: refund.outTradeNo,
    user_received_account: RECEIVING_ACCOUNT,
    success_time: refund.succeededAtMs && beijingTime(refund.succeededAtMs),
    amount: {
      total,
      refund: refundFen,
      payer_total: total - (refund.coupon?.amountFen ?? 0),
      payer_refund: refundFen - (refund.coupon?.shareFen ?? 0),
    },
  };
}

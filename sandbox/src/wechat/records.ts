import type { PrepayRequest, RefundRequest } from './pay-requests.js';

/** REFUND follows any refund, even a partial one. */
export type TradeState = 'NOTPAY' | 'SUCCESS' | 'CLOSED' | 'REFUND';

export type RefundStatus = 'PROCESSING' | 'SUCCESS' | 'CLOSED' | 'ABNORMAL';

export interface Paid {
  transactionId: string;
  atMs: number;
  coupon?: { amountFen: number; type: 'CASH' | 'NOCASH' };
}

export interface Shipment {
  logisticsType: number;
  parcel: { item_desc: string; tracking_no: string; express_company: string };
  atMs: number;
}

export interface Payment {
  prepayId: string;
  request: PrepayRequest;
  state: Exclude<TradeState, 'REFUND'>;
  /** When `prepay_id` was last handed out. */
  prepaidAtMs: number;
  expiresAtMs: number;
  paid?: Paid;
  shipments?: Shipment[];
}

export interface Refund {
  refundId: string;
  mchId: string;
  outTradeNo: string;
  transactionId: string;
  request: RefundRequest;
  status: RefundStatus;
  /** What it becomes if it is left alone: SUCCESS when absent. */
  fate?: RefundStatus;
  /** Its status when its day ended, if that has changed since. A bill is never updated. */
  billedAs?: RefundStatus;
  /** The payment's coupon, and the part of this refund that goes back to it. */
  coupon?: { amountFen: number; shareFen: number };
  acceptedAtMs: number;
  succeededAtMs?: number;
}

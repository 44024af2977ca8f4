import type { PrepayRequest, RefundRequest } from './pay-requests.js';

/** REFUND follows any refund, even a partial one. */
export type TradeState = 'NOTPAY' | 'SUCCESS' | 'CLOSED' | 'REFUND';

export interface Payment {
  prepayId: string;
  request: PrepayRequest;
  state: Exclude<TradeState, 'REFUND'>;
  /** When `prepay_id` was last handed out. */
  prepaidAtMs: number;
  expiresAtMs: number;
  paid?: { transactionId: string; atMs: number };
}

export interface Refund {
  refundId: string;
  mchId: string;
  outTradeNo: string;
  transactionId: string;
  request: RefundRequest;
  status: 'PROCESSING' | 'SUCCESS';
  acceptedAtMs: number;
  succeededAtMs?: number;
}

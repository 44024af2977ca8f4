import { RecordStore } from '../record-store.js';
import { randomDigits } from './formats.js';
import type { Notifications } from './notifications.js';
import { PayError } from './pay-error.js';
import { refundNotice } from './pay-replies.js';
import type { RefundRequest } from './pay-requests.js';
import type { Payments } from './payments.js';
import type { Payment, Refund, TradeState } from './records.js';

const MAX_REFUNDS_PER_ORDER = 50;
const REFUNDABLE_MS = 365 * 24 * 3_600_000;
// These two are divided by speedUp.
const GAP_BETWEEN_REFUNDS_MS = 60_000;
const PROCESSING_MS = 15_000;

export class Refunds {
  private readonly store: RecordStore<Refund>;
  private readonly byTransactionId = new Map<string, Refund[]>();
  private readonly processing = new Map<string, Refund>();

  constructor(
    dir: string,
    private readonly payments: Payments,
    private readonly notifications: Notifications,
    private readonly speedUp: number,
  ) {
    this.store = new RecordStore(dir, ({ mchId, request }) => `${mchId}/${request.out_refund_no}`);
    for (const refund of this.store.all()) this.index(refund);
  }

  get(mchId: string, outRefundNo: string): Refund {
    const refund = this.store.get(`${mchId}/${outRefundNo}`);
    if (refund) return refund;
    throw new PayError('RESOURCE_NOT_EXISTS', 'The merchant has no refund with this number');
  }

  /** Oldest first. */
  of({ paid }: Payment): Refund[] {
    return (paid && this.byTransactionId.get(paid.transactionId)) ?? [];
  }

  tradeStateOf(payment: Payment): TradeState {
    return this.of(payment).length > 0 ? 'REFUND' : payment.state;
  }

  accept(mchId: string, request: RefundRequest): Refund {
    const payment = this.payments.get(mchId, request);
    const { paid } = payment;
    if (!paid) refuse('The order has not been paid');
    if (request.amount.total !== payment.request.amount.total) {
      refuse("amount.total is not the order's total");
    }

    const repeated = this.store.get(`${mchId}/${request.out_refund_no}`);
    if (repeated) {
      const same =
        repeated.transactionId === paid.transactionId &&
        repeated.request.amount.refund === request.amount.refund;
      return same ? repeated : refuse('out_refund_no was used for another order or amount');
    }

    const nowMs = Date.now();
    if (nowMs - paid.atMs > REFUNDABLE_MS) refuse('The order was paid over 365 days ago');
    this.checkRoom(this.of(payment), request, nowMs);
    return this.save({
      refundId: `50${randomDigits(27)}`,
      mchId,
      outTradeNo: payment.request.out_trade_no,
      transactionId: paid.transactionId,
      request,
      status: 'PROCESSING',
      acceptedAtMs: nowMs,
    });
  }

  settleDue(): void {
    const nowMs = Date.now();
    for (const refund of this.processing.values()) {
      if (nowMs < refund.acceptedAtMs + PROCESSING_MS / this.speedUp) continue;
      const settled: Refund = { ...refund, status: 'SUCCESS', succeededAtMs: nowMs };
      // Queued first: after a kill between the two writes, the next sweep does both again.
      const url = refund.request.notify_url;
      if (url) this.notifications.queue(refundNotice(settled, url));
      this.save(settled);
    }
  }

  private checkRoom(earlier: Refund[], { amount }: RefundRequest, nowMs: number): void {
    const leftFen = amount.total - sumFen(earlier);
    if (amount.refund > leftFen) refuse(`Only ${leftFen} fen of this order are left to refund`);
    if (earlier.length >= MAX_REFUNDS_PER_ORDER) {
      refuse(`An order can have at most ${MAX_REFUNDS_PER_ORDER} refunds`);
    }
    const gapMs = GAP_BETWEEN_REFUNDS_MS / this.speedUp;
    if (earlier.some(({ acceptedAtMs }) => nowMs < acceptedAtMs + gapMs)) {
      throw new PayError('FREQUENCY_LIMITED', `Refunds of one order must be ${gapMs} ms apart`);
    }
  }

  private save(refund: Refund): Refund {
    this.index(this.store.put(refund));
    return refund;
  }

  private index(refund: Refund): void {
    const { refundId, transactionId } = refund;
    const siblings = this.byTransactionId.get(transactionId) ?? [];
    const refunds = [...siblings.filter((other) => other.refundId !== refundId), refund];
    refunds.sort((a, b) => a.acceptedAtMs - b.acceptedAtMs);
    this.byTransactionId.set(transactionId, refunds);
    if (refund.status === 'PROCESSING') this.processing.set(refundId, refund);
    else this.processing.delete(refundId);
  }
}

export function sumFen(refunds: Refund[]): number {
  return refunds.reduce((sum, { request }) => sum + request.amount.refund, 0);
}

function refuse(cause: string): never {
  throw new PayError('INVALID_REQUEST', cause);
}

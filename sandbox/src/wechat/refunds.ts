import { SandboxProblem } from '../problem.js';
import { RecordStore } from '../record-store.js';
import type { RefundSettlement } from './control-requests.js';
import { beijingDate, randomDigits } from './formats.js';
import type { Merchant, Merchants } from './merchants.js';
import type { Delivery, Notice, Notifications } from './notifications.js';
import { PayError } from './pay-error.js';
import { refundNotice } from './pay-replies.js';
import type { RefundRequest } from './pay-requests.js';
import type { Payments } from './payments.js';
import type { Payment, Refund, RefundStatus, TradeState } from './records.js';

const MAX_REFUNDS_PER_ORDER = 50;
const REFUNDABLE_MS = 365 * 24 * 3_600_000;
// These two are divided by speedUp.
const GAP_BETWEEN_REFUNDS_MS = 60_000;
const PROCESSING_MS = 15_000;

const FATES = {
  succeed: 'SUCCESS',
  processing: 'PROCESSING',
  closed: 'CLOSED',
  abnormal: 'ABNORMAL',
} as const;

const MOVES: Record<RefundStatus, RefundStatus[]> = {
  PROCESSING: ['SUCCESS', 'CLOSED', 'ABNORMAL'],
  ABNORMAL: ['SUCCESS', 'CLOSED'],
  SUCCESS: [],
  CLOSED: [],
};

export class Refunds {
  private readonly store: RecordStore<Refund>;
  private readonly byTransactionId = new Map<string, Refund[]>();
  private readonly processing = new Map<string, Refund>();

  constructor(
    dir: string,
    private readonly merchants: Merchants,
    private readonly payments: Payments,
    private readonly notifications: Notifications,
    private readonly speedUp: number,
  ) {
    this.store = new RecordStore(dir, ({ mchId, request }) => `${mchId}/${request.out_refund_no}`);
    for (const refund of this.store.all()) this.index(refund);
  }

  find(mchId: string, outRefundNo: string): Refund | undefined {
    return this.store.get(`${mchId}/${outRefundNo}`);
  }

  get(mchId: string, outRefundNo: string): Refund {
    const refund = this.find(mchId, outRefundNo);
    if (refund) return refund;
    throw new PayError('RESOURCE_NOT_EXISTS', 'The merchant has no refund with this number');
  }

  /** Oldest first. */
  of({ paid }: Payment): Refund[] {
    return (paid && this.byTransactionId.get(paid.transactionId)) ?? [];
  }

  tradeStateOf(payment: Payment): TradeState {
    return standing(this.of(payment)).length > 0 ? 'REFUND' : payment.state;
  }

  accept({ mchId, controls }: Merchant, request: RefundRequest): Refund {
    const payment = this.payments.get(mchId, request);
    const { paid } = payment;
    if (!paid) refuse('The order has not been paid');
    if (request.amount.total !== payment.request.amount.total) {
      refuse("amount.total is not the order's total");
    }

    const repeated = this.find(mchId, request.out_refund_no);
    if (repeated) {
      const same =
        repeated.transactionId === paid.transactionId &&
        repeated.request.amount.refund === request.amount.refund;
      return same ? repeated : refuse('out_refund_no was used for another order or amount');
    }

    const nowMs = Date.now();
    if (nowMs - paid.atMs > REFUNDABLE_MS) refuse('The order was paid over 365 days ago');
    const earlier = this.of(payment);
    this.checkRoom(earlier, request, nowMs);
    if (controls.refunds === 'not_enough') {
      throw new PayError('NOT_ENOUGH', "The merchant's balance is too low");
    }
    return this.save({
      refundId: `50${randomDigits(27)}`,
      mchId,
      outTradeNo: payment.request.out_trade_no,
      transactionId: paid.transactionId,
      request,
      status: 'PROCESSING',
      fate: FATES[controls.refunds],
      coupon: paid.coupon && shareCoupon(paid.coupon.amountFen, standing(earlier), request),
      acceptedAtMs: nowMs,
    });
  }

  settleDue(): void {
    for (const refund of this.processing.values()) {
      const { fate = 'SUCCESS', acceptedAtMs } = refund;
      const dueAtMs = acceptedAtMs + PROCESSING_MS / this.speedUp;
      if (fate === 'PROCESSING' || Date.now() < dueAtMs) continue;
      const settled = move(refund, fate);
      const notice = this.noticeOf(settled);
      // Queued first: after a kill between the two writes, the next sweep does both again.
      if (notice) this.notifications.queue(notice, this.copiesFor(refund));
      this.save(settled);
    }
  }

  /** Moves a refund by hand. Naming the status that it has only sends more notifications. */
  async settle(
    outRefundNo: string,
    { status, notifications, mchId }: RefundSettlement,
  ): Promise<{ refund: Refund; deliveries: Delivery[] }> {
    const found = this.getByNumber(outRefundNo, mchId);
    const refund = found.status === status ? found : this.save(move(found, status));
    const notice = this.noticeOf(refund);
    const copies = notifications ?? this.copiesFor(refund);
    return { refund, deliveries: notice ? await this.notifications.send(notice, copies) : [] };
  }

  private getByNumber(outRefundNo: string, mchId?: string): Refund {
    const [refund, another] = this.store
      .all()
      .filter((one) => one.request.out_refund_no === outRefundNo)
      .filter((one) => mchId === undefined || one.mchId === mchId);
    if (!refund) throw new SandboxProblem(404, 'refund_not_found', 'No refund has this number');
    if (!another) return refund;
    throw new SandboxProblem(409, 'refund_ambiguous', 'Two merchants use this number; add mchId');
  }

  private noticeOf(refund: Refund): Notice | undefined {
    const url = refund.request.notify_url;
    const payment = this.payments.get(refund.mchId, { transaction_id: refund.transactionId });
    return url ? refundNotice(refund, payment.request.appid, url) : undefined;
  }

  private copiesFor({ mchId }: Refund): number {
    return this.merchants.get(mchId).controls.refundNotifications;
  }

  private checkRoom(earlier: Refund[], { amount }: RefundRequest, nowMs: number): void {
    const leftFen = amount.total - sumFen(standing(earlier));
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

/** A CLOSED refund has failed for good, which frees its amount. */
function standing(refunds: Refund[]): Refund[] {
  return refunds.filter(({ status }) => status !== 'CLOSED');
}

function move(refund: Refund, status: RefundStatus): Refund {
  if (!MOVES[refund.status].includes(status)) {
    const detail = `A refund cannot go from ${refund.status} to ${status}`;
    throw new SandboxProblem(409, 'refund_settled', detail);
  }
  const nowMs = Date.now();
  const billed = beijingDate(nowMs) > beijingDate(refund.acceptedAtMs);
  return {
    ...refund,
    status,
    ...(billed && { billedAs: refund.billedAs ?? refund.status }),
    ...(status === 'SUCCESS' && { succeededAtMs: nowMs }),
  };
}

/** In proportion to what is left of each, so the shares of a whole order add up to its coupon. */
function shareCoupon(
  amountFen: number,
  earlier: Refund[],
  { amount }: RefundRequest,
): Refund['coupon'] {
  const leftFen = earlier.reduce((left, { coupon }) => left - (coupon?.shareFen ?? 0), amountFen);
  const shareFen = Math.round((amount.refund * leftFen) / (amount.total - sumFen(earlier)));
  return { amountFen, shareFen };
}

function refuse(cause: string): never {
  throw new PayError('INVALID_REQUEST', cause);
}

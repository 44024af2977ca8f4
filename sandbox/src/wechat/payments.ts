import { isDeepStrictEqual } from 'node:util';
import { SandboxProblem } from '../problem.js';
import { RecordStore } from '../record-store.js';
import type { PayBody } from './control-requests.js';
import { randomDigits, randomHex } from './formats.js';
import type { Merchant } from './merchants.js';
import { isOpenidOf } from './openid.js';
import { PayError } from './pay-error.js';
import type { PrepayRequest } from './pay-requests.js';
import type { Payment, Shipment } from './records.js';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const PREPAY_LIFE_MS = 120 * MINUTE_MS;

interface Numbers {
  transaction_id?: string;
  out_trade_no?: string;
}

export class Payments {
  private readonly store: RecordStore<Payment>;
  private readonly byPackage = new Map<string, Payment>();
  private readonly byTransactionId = new Map<string, Payment>();

  constructor(dir: string) {
    this.store = new RecordStore(dir, ({ request }) => `${request.mchid}/${request.out_trade_no}`);
    for (const payment of this.store.all()) this.index(payment);
  }

  /** WeChat prefers `transaction_id` when a request has both numbers. It may be anyone's. */
  find(mchId: string, numbers: Numbers): Payment | undefined {
    return numbers.transaction_id
      ? this.byTransactionId.get(numbers.transaction_id)
      : this.store.get(`${mchId}/${numbers.out_trade_no ?? ''}`);
  }

  of(mchId: string): Payment[] {
    return this.store.all().filter(({ request }) => request.mchid === mchId);
  }

  get(mchId: string, numbers: Numbers): Payment {
    const payment = this.find(mchId, numbers);
    if (payment?.request.mchid === mchId) return payment;
    throw new PayError('ORDER_NOT_EXIST', 'The merchant has no order with this number');
  }

  getByPackage(payPackage: string): Payment {
    const payment = this.byPackage.get(payPackage);
    if (payment) return payment;
    throw new SandboxProblem(404, 'payment_not_found', 'No order has this package');
  }

  prepay(merchant: Merchant, request: PrepayRequest): Payment {
    if (!merchant.appIds.includes(request.appid)) {
      throw new PayError('APPID_MCHID_NOT_MATCH', 'This app is not bound to the merchant');
    }
    if (!isOpenidOf(request.appid, request.payer.openid)) {
      throw new PayError('PARAM_ERROR', 'payer.openid: is not a user of this app');
    }
    const nowMs = Date.now();
    const earlier = this.store.get(`${merchant.mchId}/${request.out_trade_no}`);
    if (!earlier) {
      return this.save({
        prepayId: `wx${randomHex(34)}`,
        request,
        state: 'NOTPAY',
        prepaidAtMs: nowMs,
        expiresAtMs: clampExpiry(request.time_expire, nowMs),
      });
    }
    if (earlier.state === 'SUCCESS') throw new PayError('ORDERPAID', 'The order has been paid');
    if (earlier.state === 'CLOSED') throw new PayError('ORDER_CLOSED', 'The order is closed');
    if (!isDeepStrictEqual(earlier.request, request)) {
      throw new PayError('OUT_TRADE_NO_USED', 'This number was used with other parameters');
    }
    return this.save({ ...earlier, prepaidAtMs: nowMs });
  }

  close(payment: Payment): void {
    if (payment.state === 'SUCCESS') throw new PayError('ORDERPAID', 'The order has been paid');
    this.save({ ...payment, state: 'CLOSED' });
  }

  closeInConsole(payment: Payment): Payment {
    if (payment.paid) throw new SandboxProblem(409, 'order_paid', 'The order has been paid');
    return this.save({ ...payment, state: 'CLOSED' });
  }

  /** The customer's side of it. Paying again changes nothing. */
  pay(payment: Payment, { couponFen, couponType, despiteClose }: PayBody): Payment {
    const nowMs = Date.now();
    if (payment.state === 'SUCCESS') return payment;
    if (couponFen > payment.request.amount.total) {
      throw new SandboxProblem(400, 'invalid_request', "couponFen: exceeds the order's total");
    }
    // A payment that wins a race began while the order was still open and unexpired.
    if (!despiteClose) checkPayable(payment, nowMs);
    const paid = {
      transactionId: `42${randomDigits(26)}`,
      atMs: nowMs,
      ...(couponFen > 0 && { coupon: { amountFen: couponFen, type: couponType } }),
    };
    return this.save({ ...payment, state: 'SUCCESS', paid });
  }

  addShipment(payment: Payment, shipment: Shipment): void {
    this.save({ ...payment, shipments: [...(payment.shipments ?? []), shipment] });
  }

  private save(payment: Payment): Payment {
    this.index(this.store.put(payment));
    return payment;
  }

  private index(payment: Payment): void {
    this.byPackage.set(`prepay_id=${payment.prepayId}`, payment);
    if (payment.paid) this.byTransactionId.set(payment.paid.transactionId, payment);
  }
}

function checkPayable(payment: Payment, nowMs: number): void {
  if (payment.state === 'CLOSED') {
    throw new SandboxProblem(409, 'order_closed', 'The merchant has closed this order');
  }
  // Expiry stops the payment but leaves the order NOTPAY until the merchant closes it.
  if (nowMs >= payment.expiresAtMs) {
    throw new SandboxProblem(409, 'order_expired', 'The time_expire of this order has passed');
  }
  if (nowMs >= payment.prepaidAtMs + PREPAY_LIFE_MS) {
    throw new SandboxProblem(409, 'prepay_expired', 'A prepay_id lasts 2 hours; prepay again');
  }
}

function clampExpiry(timeExpire: string | undefined, nowMs: number): number {
  const askedMs = timeExpire ? Date.parse(timeExpire) : nowMs + 7 * DAY_MS;
  return Math.min(Math.max(askedMs, nowMs + MINUTE_MS), nowMs + 15 * DAY_MS);
}

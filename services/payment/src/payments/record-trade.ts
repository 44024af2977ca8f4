import { Injectable } from '@nestjs/common';
import { PaymentSucceeded, toTimestamp, UnwantedPaymentReceived } from '#libs/contracts';
import { type Transaction, updateRow } from '#libs/messaging';
import { formatYuan } from '#libs/money';
import { type Histogram, Metrics, secondsBetween } from '#libs/telemetry';
import { PaymentSettings } from '../config.js';
import { watch } from '../follow-up/watch.queries.js';
import { Refund } from '../refunds/refund.entity.js';
import { insertRefund } from '../refunds/refund.queries.js';
import { allowForRestore } from '../restore/forgotten-refund.js';
import { closePayment } from './close-payment.js';
import { notificationDelay, type Source } from './notification-delay.js';
import { Attempt, Payment } from './payment.entity.js';
import type { Locked } from './payment.queries.js';
import { judgeTrade, type Receipt, type Trade, type TradeVerdict } from './payment.rules.js';

/** Notifications and queries both end here, so it does not matter which comes first, or how often. */
@Injectable()
export class RecordTrade {
  private readonly delay: Histogram<'source'>;

  constructor(
    private readonly settings: PaymentSettings,
    metrics: Metrics,
  ) {
    this.delay = notificationDelay(metrics);
  }

  async run(tx: Transaction, locked: Locked, trade: Trade, source: Source): Promise<TradeVerdict> {
    const { payment, attempt } = locked;
    const verdict = judgeTrade(attempt, await allowForRestore(tx, locked, trade));
    if (verdict.kind === 'no_news') return verdict;

    if (verdict.kind === 'closed') await this.close(tx, locked);
    else if (verdict.kind === 'paid') await this.receive(tx, locked, verdict.receipt, source);
    else if (source === 'notification') {
      // Nothing is returned on the word of one odd message. A query decides.
      const isNews = await flagAttempt(tx, locked, 'payment_mismatch', verdict.problem);
      if (isNews && attempt.transactionId === null) await watch(tx, 'attempt', attempt.outTradeNo);
    } else {
      if (verdict.kind === 'unfit') await this.reject(tx, locked, trade, verdict);
      else await flagAttempt(tx, locked, 'payment_mismatch', verdict.problem);
      if (payment.state === 'closing') await closePayment(tx, payment, 'No payment fits the order');
    }
    return verdict;
  }

  /** While the order is open, its customer can still ask for another attempt. */
  async close(tx: Transaction, { payment, attempt }: Locked): Promise<void> {
    const { orderNo, outTradeNo, state, prepayId } = attempt;
    if (state !== 'pending') return;
    await tx.manager.update(
      Attempt,
      { outTradeNo },
      { state: 'closed', dueAt: null, problem: null },
    );
    clearStuck(tx, { payment, attempt });
    // One last query, for a payment that raced the close and whose notification is lost.
    if (prepayId !== null) await watch(tx, 'attempt', outTradeNo, this.settings.pollMaxMs);

    if (payment.state === 'closing') await closePayment(tx, payment, 'Closed at WeChat');
    else tx.record(orderNo, 'attempt_closed', `${outTradeNo} can no longer be paid`);
  }

  private async receive(
    tx: Transaction,
    locked: Locked,
    receipt: Receipt,
    source: Source,
  ): Promise<void> {
    const { orderNo, state } = locked.payment;
    const amountFen = receipt.totalFen;
    if (state === 'paid') {
      await keepReceipt(tx, locked, 'unwanted', receipt);
      tx.record(orderNo, 'paid_twice', `A second ${formatYuan(amountFen)}, which will be returned`);
      return this.giveBack(tx, locked, receipt, '重复支付');
    }

    await keepReceipt(tx, locked, 'paid', receipt);
    await updateRow(tx, Payment, orderNo, { state: 'paid' });
    tx.record(orderNo, 'payment_received', `${formatYuan(amountFen)}, by WeChat's ${source}`);
    tx.afterCommit(() =>
      this.delay.observe({ source }, secondsBetween(receipt.paidAt, new Date())),
    );

    // A closed attempt was paid after all, so the one that replaced it must be closed.
    if (locked.spare) await watch(tx, 'attempt', locked.spare.outTradeNo);
  }

  private async reject(
    tx: Transaction,
    locked: Locked,
    trade: Trade,
    { receipt, problem }: { receipt: Receipt; problem: string },
  ): Promise<void> {
    // Without a prepay id from us it is another system's sale. After a refund, a person has it.
    const isOursToReturn = locked.attempt.prepayId !== null && trade.state === 'SUCCESS';
    const fate = isOursToReturn ? 'It is being refunded' : "Settle it in WeChat Pay's console";
    await keepReceipt(tx, locked, 'unwanted', receipt);
    await flagAttempt(tx, locked, 'payment_mismatch', `${problem}. ${fate}`);
    if (isOursToReturn) await this.giveBack(tx, locked, receipt, '支付与订单不符');
  }

  private async giveBack(
    tx: Transaction,
    { payment: { orderNo, tenantId }, attempt }: Locked,
    receipt: Receipt,
    reason: string,
  ): Promise<void> {
    const earlier = await tx.manager.countBy(Refund, { orderNo, askedBy: 'payment' });
    const refundNo = `${orderNo}X${earlier + 1}`;
    const amountFen = receipt.totalFen;
    const debt = { refundNo, tenantId, amountFen, reason, askedBy: 'payment' } as const;
    await insertRefund(tx, attempt, receipt, debt, this.settings.publicUrl);
  }
}

async function keepReceipt(
  tx: Transaction,
  locked: Locked,
  state: 'paid' | 'unwanted',
  receipt: Receipt,
): Promise<void> {
  const { payment, attempt } = locked;
  const { transactionId, paidAt, totalFen: receivedFen } = receipt;
  const changes = { state, transactionId, paidAt, receivedFen, dueAt: null, problem: null };
  await updateRow(tx, Attempt, attempt.outTradeNo, changes);
  clearStuck(tx, locked);
  announceReceipt(tx, payment, state, receipt);
}

export function announceReceipt(
  tx: Transaction,
  { orderNo, tenantId }: Payment,
  state: 'paid' | 'unwanted',
  { transactionId, paidAt, totalFen }: Omit<Receipt, 'currency'>,
): void {
  const paid = {
    orderNo,
    tenantId,
    transactionId,
    amountFen: totalFen,
    paidAt: toTimestamp(paidAt),
  };
  tx.emit(state === 'paid' ? PaymentSucceeded : UnwantedPaymentReceived, paid);
}

/** Tells staff, unless they have been told. The attempt keeps its state and its schedule. */
export async function flagAttempt(
  tx: Transaction,
  { payment: { orderNo, tenantId }, attempt }: Locked,
  kind: 'payment_mismatch' | 'payment_stuck',
  problem: string,
): Promise<boolean> {
  if (attempt.problem === problem) return false;
  await tx.manager.update(Attempt, { outTradeNo: attempt.outTradeNo }, { problem });
  tx.raiseAlert({ kind, subject: orderNo, orderNo, tenantId, message: `${problem}.` });
  tx.record(orderNo, kind, problem);
  return true;
}

/** For an attempt that has ended. One that never had a problem was never alerted. */
export function clearStuck(
  tx: Transaction,
  { payment: { orderNo, tenantId }, attempt }: Locked,
): void {
  if (attempt.problem === null) return;
  tx.clearAlerts({ kinds: ['payment_stuck'], subject: orderNo, tenantId });
}

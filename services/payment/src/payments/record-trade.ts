import { PaymentClosed, PaymentSucceeded, toTimestamp } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import { formatYuan } from '#libs/money';
import { Attempt, Payment } from './payment.entity.js';
import type { Locked } from './payment.queries.js';
import { judgeTrade, type Trade, type TradeVerdict } from './payment.rules.js';

/** Notifications and queries both end here, so it does not matter which comes first, or how often. */
export async function recordTrade(
  tx: Transaction,
  locked: Locked,
  trade: Trade,
  source: 'notification' | 'query',
): Promise<TradeVerdict> {
  const verdict = judgeTrade(locked.attempt, trade);
  if (verdict.kind === 'closed') await closeAttempt(tx, locked);
  if (verdict.kind === 'mismatch')
    await flagAttempt(tx, locked, 'payment_mismatch', verdict.problem);
  if (verdict.kind !== 'paid') return verdict;

  const { orderNo, tenantId } = locked.payment;
  const { outTradeNo, amountFen } = locked.attempt;
  const { transactionId, paidAt } = verdict;
  await tx.manager.update(
    Attempt,
    { outTradeNo },
    { state: 'paid', transactionId, paidAt, dueAt: null, problem: null },
  );
  await tx.manager.update(Payment, { orderNo }, { state: 'paid' });
  const paid = { orderNo, tenantId, transactionId, amountFen, paidAt: toTimestamp(paidAt) };
  tx.emit(PaymentSucceeded, paid);
  tx.record(orderNo, 'payment_received', `${formatYuan(amountFen)}, by WeChat's ${source}`);
  return verdict;
}

export async function closeAttempt(tx: Transaction, { payment, attempt }: Locked): Promise<void> {
  const { outTradeNo, state } = attempt;
  if (state !== 'pending') return;
  await tx.manager.update(Attempt, { outTradeNo }, { state: 'closed', dueAt: null, problem: null });
  await closePayment(tx, payment, 'Closed at WeChat');
}

export async function closePayment(tx: Transaction, payment: Payment, why: string): Promise<void> {
  const { orderNo, state } = payment;
  if (state === 'closed' || state === 'paid') return;
  await tx.manager.update(Payment, { orderNo }, { state: 'closed' });
  tx.emit(PaymentClosed, { orderNo });
  tx.record(orderNo, 'payment_closed', why);
}

/** Tells staff, once. The attempt keeps its state and its schedule. */
export async function flagAttempt(
  tx: Transaction,
  { payment: { orderNo, tenantId }, attempt }: Locked,
  kind: 'payment_mismatch' | 'payment_stuck',
  problem: string,
): Promise<void> {
  if (attempt.problem === problem) return;
  await tx.manager.update(Attempt, { outTradeNo: attempt.outTradeNo }, { problem });
  tx.raiseAlert({ kind, subject: orderNo, orderNo, tenantId, message: `${problem}.` });
  tx.record(orderNo, kind, problem);
}

import { type Evidence, FulfilmentFinished, FulfilmentUncertain } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import { Command } from './command.entity.js';

type Subject = Pick<Command, 'id' | 'orderNo' | 'round' | 'tenantId' | 'coins'>;

/** For proof only: whatever was not delivered is refunded. */
export async function finish(
  tx: Transaction,
  { id, orderNo, round, coins }: Subject,
  delivered: number,
  evidence: Evidence,
): Promise<void> {
  const state = delivered > 0 && delivered === coins ? 'acknowledged' : 'failed';
  await tx.manager.update(
    Command,
    { id },
    { state, delivered, dueAt: null, releasedAt: () => 'now()' },
  );
  tx.emit(FulfilmentFinished, { orderNo, round, ordered: coins, delivered, evidence });
}

export function announceReview(tx: Transaction, command: Subject, reason: string): void {
  const { orderNo, round } = command;
  tx.emit(FulfilmentUncertain, { orderNo, round, reason });
  alertStaff(tx, command, 'payout_uncertain', reason);
}

export function alertStaff(
  tx: Transaction,
  { orderNo, tenantId }: Subject,
  kind: string,
  message: string,
): void {
  tx.raiseAlert({ kind, subject: orderNo, message, tenantId, orderNo });
}

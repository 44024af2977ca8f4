import { Evidence, FulfilmentFinished, FulfilmentUncertain } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import { Command, type Doubt } from './command.entity.js';

type Subject = Pick<Command, 'id' | 'orderNo' | 'round' | 'tenantId' | 'imei' | 'coins'>;

/** For proof only: whatever was not delivered may be refunded, or paid out again. */
export async function finish(
  tx: Transaction,
  { id, orderNo, round, coins }: Subject,
  proof: Pick<FulfilmentFinished, 'delivered' | 'evidence' | 'fault'>,
  answer?: Pick<Command, 'answerCode' | 'answerCoins'>,
): Promise<void> {
  const { delivered } = proof;
  const state = delivered > 0 && delivered === coins ? 'acknowledged' : 'failed';
  await tx.write(
    `UPDATE command SET state = $2, delivered = $3, doubt = NULL, due_at = NULL, released_at = now(),
       answer_code = coalesce($4, answer_code), answer_coins = coalesce($5, answer_coins)
     WHERE id = $1`,
    [id, state, delivered, answer?.answerCode, answer?.answerCoins],
  );
  tx.emit(FulfilmentFinished, { orderNo, round, ordered: coins, ...proof });
}

/** Only for a command that never left `created`. */
export function finishUnsent(tx: Transaction, command: Subject): Promise<void> {
  return finish(tx, command, { delivered: 0, evidence: Evidence.NEVER_SENT });
}

export async function announceDoubt(
  tx: Transaction,
  command: Command,
  doubt: Doubt,
): Promise<void> {
  const { id, orderNo, round, doubt: earlier } = command;
  // Doubts add up, as they do for the order: a later one takes nothing back.
  const atLeast = Math.max(doubt.atLeast, earlier?.atLeast ?? 0);
  const ended = doubt.ended || (earlier?.ended ?? false);
  await tx.manager.update(Command, { id }, { doubt: { ...doubt, atLeast, ended } });
  tx.emit(FulfilmentUncertain, { orderNo, round, ...doubt });
}

export async function announceReview(
  tx: Transaction,
  command: Command,
  doubt: Doubt,
): Promise<void> {
  await announceDoubt(tx, command, doubt);
  alertStaff(tx, command, 'payout_uncertain', doubt.reason);
}

export function alertStaff(
  tx: Transaction,
  { orderNo, tenantId, imei: deviceId }: Subject,
  kind: string,
  message: string,
): void {
  tx.raiseAlert({ kind, subject: orderNo, message, tenantId, orderNo, deviceId });
}

/** For a round that proof or a person has settled. The alert may be a later round's by now. */
export async function clearReview(
  tx: Transaction,
  { orderNo, round }: Pick<Command, 'orderNo' | 'round'>,
): Promise<void> {
  const [latest] = await tx.manager.find(Command, {
    where: { orderNo, state: 'manual_review' },
    order: { round: 'DESC' },
    take: 1,
  });
  if (latest?.round !== round) return;
  tx.clearAlerts({ kinds: ['payout_uncertain'], subject: orderNo, tenantId: latest.tenantId });
}

import { Evidence, FulfilmentFinished, FulfilmentUncertain, memberOf } from '#libs/contracts';
import { readClock, type Transaction } from '#libs/messaging';
import { endAttempt, findOpenAttempt, listForgotten } from './attempt.queries.js';
import { clearReview } from './clear-alerts.js';
import { type Doubt, Job } from './job.entity.js';
import { lockJobOf } from './job.queries.js';
import { finalState, judgeLostLease, type Result } from './job.rules.js';

// The ways in which a job lets go of its printer. The caller holds the job's lock.

export const ENDED = { deadlineAt: null, endedAt: (): string => 'now()' };

export async function finishJob(
  tx: Transaction,
  job: Job,
  { delivered, evidence }: Result,
  reason?: string,
): Promise<void> {
  const { id, orderNo, round, impressions: ordered } = job;
  const state = finalState(ordered, delivered);
  if (job.state === 'uncertain') await clearReview(tx, job);
  await endAttempt(tx, job, true);
  await tx.manager.update(Job, { id }, { state, delivered, evidence, doubt: null, ...ENDED });

  tx.record(orderNo, `job_${state}`, reason ?? `${delivered} of ${ordered} sides`);
  tx.emit(FulfilmentFinished, {
    orderNo,
    round,
    ordered,
    delivered,
    evidence: memberOf(Evidence, evidence),
  });
}

/** Only for a job that has not passed the gate. */
export async function giveUpJob(tx: Transaction, job: Job, reason: string): Promise<void> {
  await finishJob(tx, job, { delivered: 0, evidence: 'never_sent' }, reason);
  const { orderNo, tenantId, printerId } = job;
  const message = `A paid job was given up unprinted. ${reason}`;
  const about = { subject: printerId, tenantId, orderNo, deviceId: printerId };
  tx.raiseAlert({ kind: 'print_given_up', message, ...about });
}

export async function releaseLease(
  tx: Transaction,
  job: Job,
  reason: string,
): Promise<'requeued' | 'given_up'> {
  const verdict = judgeLostLease(job, await readClock(tx));
  const detail = `Attempt ${job.attempts}: ${reason}`;
  if (verdict.kind === 'give_up') {
    await giveUpJob(tx, job, detail);
    return 'given_up';
  }

  await endAttempt(tx, job, true);
  await tx.manager.update(Job, { id: job.id }, { state: 'queued', deadlineAt: verdict.until });
  tx.record(job.orderNo, 'job_requeued', detail);
  return 'requeued';
}

/**
 * While the agent may still be following the job, the doubt is not `final` and staff cannot reprint.
 * It is then sent to review a second time, when the agent lets go.
 */
export async function sendToReview(
  tx: Transaction,
  job: Job,
  reason: string,
  { final }: { final: boolean },
): Promise<void> {
  const { id, orderNo, tenantId } = job;
  const atLeast = (await findOpenAttempt(tx, job))?.impressionsSeen ?? 0;
  await endAttempt(tx, job, final);
  await tx.manager.update(Job, { id }, { state: 'uncertain', ...ENDED });

  tx.record(orderNo, 'job_uncertain', reason);
  await announceDoubt(tx, job, { reason, atLeast, ended: final });
  // Staff know of it already, unless they have closed the order since and had the job stopped.
  if (job.state === 'uncertain' && !job.unwanted) return;
  const message = `Nobody can say what was printed. ${reason}`;
  const about = { subject: orderNo, tenantId, orderNo, deviceId: job.printerId };
  tx.raiseAlert({ kind: 'print_uncertain', message, ...about });
}

export async function announceDoubt(tx: Transaction, job: Job, doubt: Doubt): Promise<void> {
  const { id, orderNo, round, doubt: earlier } = job;
  // Doubts add up, as they do for the order: a later one takes nothing back.
  const atLeast = Math.max(doubt.atLeast, earlier?.atLeast ?? 0);
  const ended = doubt.ended || (earlier?.ended ?? false);
  await tx.manager.update(Job, { id }, { doubt: { ...doubt, atLeast, ended } });
  tx.emit(FulfilmentUncertain, { orderNo, round, ...doubt });
}

/** An agent that has lost its journal will never report, so staff need not wait for it. */
export async function closeForgotten(
  tx: Transaction,
  agentId: string,
  remembered: readonly string[],
): Promise<void> {
  for (const attempt of await listForgotten(tx, agentId, remembered)) {
    const job = await lockJobOf(tx, attempt);
    if (!(await findOpenAttempt(tx, job))) continue;
    await sendToReview(tx, job, 'The agent is back, with no record of the job', { final: true });
  }
}

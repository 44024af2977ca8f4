import { IsNull, Not } from 'typeorm';
import type { Transaction } from '#libs/messaging';
import { Attempt } from '../jobs/attempt.entity.js';
import { endAttempt, findOpenAttempt } from '../jobs/attempt.queries.js';
import { announceDoubt, ENDED } from '../jobs/end-attempt.js';
import { Job } from '../jobs/job.entity.js';

const REASON = 'It dates from before a restore, and may have been printed since the backup.';

export async function holdOpenJobs(tx: Transaction): Promise<string> {
  const open = await tx.manager.findBy(Job, { deadlineAt: Not(IsNull()) });
  for (const job of open) await holdRestored(tx, job);
  return `Print jobs stopped: ${open.length}.`;
}

/** It gets no lease and no grant. An agent that had a lease may still report the job's end. */
export async function holdRestored(tx: Transaction, job: Job): Promise<void> {
  const attempt = await findOpenAttempt(tx, job);
  if (attempt && !attempt.gatePassedAt) {
    // It may have passed since the backup, and only an attempt that has can speak for the job.
    await tx.manager.update(Attempt, { id: attempt.id }, { gatePassedAt: attempt.leasedAt });
  }
  await endAttempt(tx, job, false);
  await tx.manager.update(Job, { id: job.id }, { state: 'uncertain', ...ENDED });
  tx.record(job.orderNo, 'job_restored', REASON);
  const atLeast = attempt?.impressionsSeen ?? 0;
  await announceDoubt(tx, job, { reason: REASON, atLeast, ended: false });
}

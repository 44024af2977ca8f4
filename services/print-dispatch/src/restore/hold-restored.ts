import { IsNull, Not } from 'typeorm';
import type { Transaction } from '#libs/messaging';
import { endAttempt, findOpenAttempt } from '../jobs/attempt.queries.js';
import { announceDoubt, ENDED } from '../jobs/end-attempt.js';
import { Job } from '../jobs/job.entity.js';
import { isBeforeGate } from '../jobs/job.rules.js';

const REASON = 'It dates from before a restore, and may have been printed since the backup.';

export async function holdOpenJobs(tx: Transaction): Promise<string> {
  const open = await tx.manager.findBy(Job, { deadlineAt: Not(IsNull()) });
  for (const job of open) await holdRestored(tx, job);
  return `Print jobs stopped: ${open.length}.`;
}

/** It gets no lease and no grant. An agent that had passed the gate may still report its end. */
export async function holdRestored(tx: Transaction, job: Job): Promise<void> {
  const atLeast = (await findOpenAttempt(tx, job))?.impressionsSeen ?? 0;
  await endAttempt(tx, job, isBeforeGate(job));
  await tx.manager.update(Job, { id: job.id }, { state: 'uncertain', ...ENDED });
  tx.record(job.orderNo, 'job_restored', REASON);
  await announceDoubt(tx, job, { reason: REASON, atLeast, ended: false });
}

import { randomUUID } from 'node:crypto';
import { IsNull, Raw } from 'typeorm';
import { type PrintRequested, toDate } from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';
import { isId } from '../text.rules.js';
import { Attempt } from './attempt.entity.js';
import { Job } from './job.entity.js';

const FOR_UPDATE = { mode: 'pessimistic_write' } as const;

/** Returns nothing if the order has a job for this round already. */
export async function insertJob(
  tx: Transaction,
  request: PrintRequested,
  queueLimitMs: number,
): Promise<Job | null> {
  const id = randomUUID();
  const { orderNo, round, tenantId, printerId, fileId, sha256, impressions } = request;
  const since = request.waitingSince && toDate(request.waitingSince);
  await tx.query(
    `INSERT INTO job (id, order_no, round, tenant_id, printer_id, file_id, sha256, impressions,
                      state, queued_at, deadline_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 'queued',
             least(now(), $10), least(now(), $10) + $9 * interval '1 ms')
         ON CONFLICT (order_no, round) DO NOTHING`,
    [id, orderNo, round, tenantId, printerId, fileId, sha256, impressions, queueLimitMs, since],
  );
  return tx.manager.findOneBy(Job, { id });
}

export function lockJob(tx: Transaction, key: Pick<Job, 'orderNo' | 'round'>): Promise<Job> {
  return tx.manager.findOneOrFail(Job, { where: key, lock: FOR_UPDATE });
}

export function lockNextJob(tx: Transaction, printerId: string): Promise<Job | null> {
  return tx.manager.findOne(Job, {
    where: { printerId, state: 'queued', deadlineAt: Raw((at) => `${at} > now()`) },
    order: { queuedAt: 'ASC' },
    lock: FOR_UPDATE,
  });
}

export async function hasJobToLease(
  sql: Sql,
  accountKey: string,
  queueName: string,
): Promise<boolean> {
  const found = await sql.query(
    `SELECT FROM printer JOIN agent ON agent.id = agent_id
      WHERE account_key = $1 AND revoked_at IS NULL AND queue_name = $2 AND NOT maintenance
        AND EXISTS (SELECT FROM job
                     WHERE printer_id = printer.id AND state = 'queued' AND deadline_at > now())
        AND NOT EXISTS (SELECT FROM attempt WHERE printer_id = printer.id AND ended_at IS NULL)`,
    [accountKey, queueName],
  );
  return found.length > 0;
}

export function lockOverdueJob(tx: Transaction): Promise<Job | null> {
  return tx.manager.findOne(Job, {
    where: { deadlineAt: Raw((at) => `${at} <= now()`) },
    order: { deadlineAt: 'ASC' },
    lock: { ...FOR_UPDATE, onLocked: 'skip_locked' },
  });
}

/** Another agent's attempt is not found. */
export async function lockOwnAttempt(
  tx: Transaction,
  accountKey: string,
  attemptId: string,
): Promise<{ job: Job; attempt: Attempt } | undefined> {
  if (!isId(attemptId)) return undefined;
  const [locked] = await tx.query<{ id: string }>(
    `SELECT job.id
       FROM attempt JOIN job ON job.id = job_id JOIN agent ON agent.id = agent_id
      WHERE attempt.id = $1 AND account_key = $2
        FOR UPDATE OF job`,
    [attemptId, accountKey],
  );
  if (!locked) return undefined;

  // Read after the lock is held: whoever held it before may have ended the attempt.
  return {
    job: await tx.manager.findOneByOrFail(Job, { id: locked.id }),
    attempt: await tx.manager.findOneByOrFail(Attempt, { id: attemptId }),
  };
}

export function findLiveAttempt(tx: Transaction, printerId: string): Promise<Attempt | null> {
  return tx.manager.findOneBy(Attempt, { printerId, endedAt: IsNull() });
}

export async function endLiveAttempt(tx: Transaction, job: Job): Promise<void> {
  await tx.manager.update(
    Attempt,
    { jobId: job.id, endedAt: IsNull() },
    { endedAt: () => 'now()' },
  );
}

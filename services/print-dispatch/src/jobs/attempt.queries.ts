import { IsNull } from 'typeorm';
import type { Sql, Transaction } from '#libs/messaging';
import { isId } from '../text.rules.js';
import { Attempt } from './attempt.entity.js';
import { clearStall } from './clear-alerts.js';
import { Job } from './job.entity.js';
import { inHand } from './job.queries.js';

/** An attempt, with its job locked. */
export interface Locked {
  readonly job: Job;
  readonly attempt: Attempt;
}

type AttemptKey = Pick<Attempt, 'id' | 'jobId'>;

/** Another agent's attempt is not found, and nor is a revoked agent's own. */
export async function lockOwnAttempt(
  tx: Transaction,
  accountKey: string,
  attemptId: string,
): Promise<Locked | undefined> {
  if (!isId(attemptId)) return undefined;
  const [locked] = await tx.query<{ id: string }>(
    `SELECT job.id
       FROM attempt JOIN job ON job.id = job_id JOIN agent ON agent.id = agent_id
      WHERE attempt.id = $1 AND account_key = $2 AND revoked_at IS NULL
        FOR UPDATE OF job`,
    [attemptId, accountKey],
  );
  if (!locked) return undefined;

  // Read after the lock is held: whoever held it before may have ended the attempt.
  return {
    job: inHand(await tx.manager.findOneByOrFail(Job, { id: locked.id })),
    attempt: await tx.manager.findOneByOrFail(Attempt, { id: attemptId }),
  };
}

export function findLiveAttempt(sql: Sql, printerId: string): Promise<Attempt | null> {
  return sql.manager.findOneBy(Attempt, { printerId, endedAt: IsNull() });
}

/** The job's one attempt that its agent may still speak of. */
export function findOpenAttempt(sql: Sql, { id: jobId }: Job): Promise<Attempt | null> {
  return sql.manager.findOneBy(Attempt, { jobId, closedAt: IsNull() });
}

/** Frees the printer. Unless it is also closed, the agent is still expected to speak of it. */
export async function endAttempt(tx: Transaction, job: Job, close: boolean): Promise<void> {
  const [attempt] = await tx.query<Pick<Attempt, 'holdup'>>(
    `UPDATE attempt SET ended_at = coalesce(ended_at, now()), closed_at = CASE WHEN $2 THEN now() END
      WHERE job_id = $1 AND closed_at IS NULL RETURNING holdup`,
    [job.id, close],
  );
  if (close && attempt?.holdup) clearStall(tx, job);
}

/** In any round of the order. */
export async function hasPassedGate(sql: Sql, orderNo: string): Promise<boolean> {
  const passed = await sql.query(
    `SELECT FROM attempt JOIN job ON job.id = job_id
      WHERE order_no = $1 AND gate_passed_at IS NOT NULL`,
    [orderNo],
  );
  return passed.length > 0;
}

/**
 * Open attempts that silence has ended, and that their agent's journal no longer holds. One copy of
 * an agent cannot say so for another, and each copy is heard at least once an hour.
 */
export function listForgotten(
  sql: Sql,
  agentId: string,
  remembered: readonly string[],
): Promise<AttemptKey[]> {
  return sql.query<AttemptKey>(
    `SELECT attempt.id, job_id AS "jobId" FROM attempt JOIN agent ON agent.id = agent_id
      WHERE agent_id = $1 AND closed_at IS NULL AND ended_at IS NOT NULL AND attempt.id <> ALL ($2)
        AND (duplicated_at IS NULL OR duplicated_at < leased_at - interval '1 hour')
      ORDER BY job_id`,
    [agentId, remembered.filter(isId)],
  );
}

/** A job whose agent was revoked, and can no longer be about to send it. */
export async function lockOrphanedJob(tx: Transaction, grantMs: number): Promise<Job | null> {
  const [orphan] = await tx.query<{ id: string }>(
    `SELECT job.id
       FROM attempt JOIN job ON job.id = job_id JOIN agent ON agent.id = agent_id
      WHERE closed_at IS NULL AND revoked_at IS NOT NULL
        AND (gate_passed_at IS NULL OR gate_passed_at + $1 * interval '1 ms' < now())
      LIMIT 1 FOR UPDATE OF job, attempt SKIP LOCKED`,
    [grantMs],
  );
  return orphan ? inHand(await tx.manager.findOneByOrFail(Job, orphan)) : null;
}

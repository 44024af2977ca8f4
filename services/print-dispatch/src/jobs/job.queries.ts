import { randomUUID } from 'node:crypto';
import { Raw } from 'typeorm';
import { present, type PrintRequested, toDate } from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';
import { TAKES_JOBS } from '../printers/printer.queries.js';
import type { Attempt } from './attempt.entity.js';
import { Job } from './job.entity.js';

const FOR_UPDATE = { mode: 'pessimistic_write' } as const;

/** Returns nothing if the order has a job for this round already. */
export async function insertJob(tx: Transaction, request: PrintRequested): Promise<Job | null> {
  const id = randomUUID();
  const { orderNo, round, tenantId, printerId, fileId, sha256, impressions } = request;
  const since = request.waitingSince && toDate(request.waitingSince);
  const { waitSeconds, maxAttempts, reassignAfterSeconds } = present(request.policy);
  const policy = { waitSeconds, maxAttempts, reassignAfterSeconds };
  await tx.query(
    `INSERT INTO job (id, order_no, round, tenant_id, printer_id, file_id, sha256, impressions,
                      state, policy, queued_at, deadline_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 'queued', $9, least(now(), $10),
             least(now(), $10) + ($9::jsonb->>'waitSeconds')::int * interval '1 s')
         ON CONFLICT (order_no, round) DO NOTHING`,
    [id, orderNo, round, tenantId, printerId, fileId, sha256, impressions, policy, since],
  );
  return tx.manager.findOneBy(Job, { id });
}

export type JobKey = Pick<Job, 'orderNo' | 'round'>;

export function findJob(sql: Sql, { orderNo, round }: JobKey): Promise<Job | null> {
  return sql.manager.findOneBy(Job, { orderNo, round });
}

export function lockJob(tx: Transaction, { orderNo, round }: JobKey): Promise<Job | null> {
  return tx.manager.findOne(Job, { where: { orderNo, round }, lock: FOR_UPDATE });
}

export function lockJobOf(tx: Transaction, { jobId: id }: Pick<Attempt, 'jobId'>): Promise<Job> {
  return tx.manager.findOneOrFail(Job, { where: { id }, lock: FOR_UPDATE });
}

export async function countJobsAhead(sql: Sql, job: Job): Promise<number> {
  const ahead = await sql.query(
    `SELECT FROM job other JOIN job own USING (printer_id)
      WHERE own.id = $1 AND own.state = 'queued' AND other.deadline_at IS NOT NULL
        AND (other.state <> 'queued'
             OR (other.queued_at, other.arrival) < (own.queued_at, own.arrival))`,
    [job.id],
  );
  return ahead.length;
}

export function lockNextJob(tx: Transaction, printerId: string): Promise<Job | null> {
  return tx.manager.findOne(Job, {
    where: { printerId, state: 'queued', deadlineAt: Raw((at) => `${at} > now()`) },
    order: { queuedAt: 'ASC', arrival: 'ASC' },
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
      WHERE account_key = $1 AND revoked_at IS NULL AND queue_name = $2 AND ${TAKES_JOBS}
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

import { randomUUID } from 'node:crypto';
import { Raw } from 'typeorm';
import { PLAIN_PRINTER, present, type PrintRequested, ticketOf, toDate } from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';
import { correlate } from '#libs/telemetry';
import type { Attempt } from './attempt.entity.js';
import { Job } from './job.entity.js';

const FOR_UPDATE = { mode: 'pessimistic_write' } as const;

/** `findLack` in SQL, of the rows `job` and `printer`. A job that does not fit is passed over. */
export const FITS_PRINTER = `coalesce(printer.capabilities, '${JSON.stringify(PLAIN_PRINTER)}')
  @> jsonb_strip_nulls(jsonb_build_object(
       'papers', jsonb_build_array(job.ticket->'paper'),
       'colour', nullif(job.ticket->'colour', 'false'),
       'duplex', nullif(job.ticket->'duplex', 'false')))`;

const MAY_BE_LEASED = `job.state = 'queued' AND job.deadline_at > now() AND ${FITS_PRINTER}`;

/** From here on, log lines name the job that has been locked and its order. */
export function inHand<Found extends Job | null>(job: Found): Found {
  if (job) correlate({ orderNo: job.orderNo, jobId: job.id });
  return job;
}

/** Returns nothing if the order has a job for this round already. */
export async function insertJob(tx: Transaction, request: PrintRequested): Promise<Job | null> {
  const id = randomUUID();
  const { orderNo, round, tenantId, printerId, fileId, sha256, impressions } = request;
  const since = request.waitingSince && toDate(request.waitingSince);
  const { waitSeconds, maxAttempts, reassignAfterSeconds } = present(request.policy);
  const policy = { waitSeconds, maxAttempts, reassignAfterSeconds };
  await tx.query(
    `INSERT INTO job (id, order_no, round, tenant_id, printer_id, file_id, sha256, impressions,
                      state, policy, queued_at, deadline_at, ticket, blank_pages)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 'queued', $9, least(now(), $10),
             least(now(), $10) + ($9::jsonb->>'waitSeconds')::int * interval '1 s', $11, $12)
         ON CONFLICT (order_no, round) DO NOTHING`,
    [
      ...[id, orderNo, round, tenantId, printerId, fileId, sha256, impressions, policy, since],
      ...[ticketOf(request), request.blankPages],
    ],
  );
  return inHand(await tx.manager.findOneBy(Job, { id }));
}

export type JobKey = Pick<Job, 'orderNo' | 'round'>;

export function findJob(sql: Sql, { orderNo, round }: JobKey): Promise<Job | null> {
  return sql.manager.findOneBy(Job, { orderNo, round });
}

export async function lockJob(tx: Transaction, { orderNo, round }: JobKey): Promise<Job | null> {
  return inHand(await tx.manager.findOne(Job, { where: { orderNo, round }, lock: FOR_UPDATE }));
}

export async function lockJobOf(
  tx: Transaction,
  { jobId: id }: Pick<Attempt, 'jobId'>,
): Promise<Job> {
  return inHand(await tx.manager.findOneOrFail(Job, { where: { id }, lock: FOR_UPDATE }));
}

export async function countJobsAhead(sql: Sql, job: Job): Promise<number> {
  const ahead = await sql.query(
    `SELECT FROM job JOIN job own USING (printer_id) JOIN printer ON printer.id = printer_id
      WHERE own.id = $1 AND own.state = 'queued' AND job.deadline_at IS NOT NULL
        AND (job.state <> 'queued'
             OR (job.queued_at, job.arrival) < (own.queued_at, own.arrival) AND ${FITS_PRINTER})`,
    [job.id],
  );
  return ahead.length;
}

export async function lockNextJob(tx: Transaction, printerId: string): Promise<Job | null> {
  const [next] = await tx.query<Pick<Job, 'id'>>(
    `SELECT job.id FROM job JOIN printer ON printer.id = printer_id
      WHERE printer_id = $1 AND ${MAY_BE_LEASED}
      ORDER BY queued_at, arrival LIMIT 1 FOR UPDATE OF job`,
    [printerId],
  );
  return next ? inHand(await tx.manager.findOneBy(Job, next)) : null;
}

export async function hasJobToLease(
  sql: Sql,
  accountKey: string,
  queueName: string,
): Promise<boolean> {
  const found = await sql.query(
    `SELECT FROM printer JOIN agent ON agent.id = agent_id
      WHERE account_key = $1 AND revoked_at IS NULL AND queue_name = $2 AND NOT maintenance
        AND EXISTS (SELECT FROM job WHERE printer_id = printer.id AND ${MAY_BE_LEASED})
        AND NOT EXISTS (SELECT FROM attempt WHERE printer_id = printer.id AND ended_at IS NULL)`,
    [accountKey, queueName],
  );
  return found.length > 0;
}

export async function lockOverdueJob(tx: Transaction): Promise<Job | null> {
  const job = await tx.manager.findOne(Job, {
    where: { deadlineAt: Raw((at) => `${at} <= now()`) },
    order: { deadlineAt: 'ASC' },
    lock: { ...FOR_UPDATE, onLocked: 'skip_locked' },
  });
  return inHand(job);
}

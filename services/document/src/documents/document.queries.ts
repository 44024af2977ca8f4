import { type Customer, Refusal } from '#libs/contracts';
import type { Sql } from '#libs/messaging';
import type { SavedPdf, Rejection } from '../pdf/tasks.js';
import { isId } from '../text.rules.js';
import { Document } from './document.entity.js';

export interface Attempt {
  readonly id: string;
  /** From 1. */
  readonly number: number;
}

export async function findOwnDocument(
  sql: Sql,
  { appId, openId }: Customer,
  id: string,
): Promise<Document | Refusal> {
  const document = isId(id) ? await sql.manager.findOneBy(Document, { id, appId, openId }) : null;
  return document ?? Refusal.notFound('document_not_found', 'There is no such document.');
}

export async function markConverting(sql: Sql, id: string): Promise<void> {
  await sql.query(
    `UPDATE document SET status = 'converting', completed_at = now(), next_attempt_at = now()
     WHERE id = $1 AND status = 'uploading'`,
    [id],
  );
}

/**
 * Counts the attempt before it runs, so that one which kills the replica counts too. Only each
 * customer's oldest document is due, so that nobody's files occupy more than one worker.
 */
export async function claimConversion(sql: Sql, leaseMs: number): Promise<Attempt | undefined> {
  const [attempt] = await sql.query<Attempt>(
    `UPDATE document
     SET attempts = attempts + 1, next_attempt_at = now() + $1 * interval '1 millisecond'
     WHERE id = (
       SELECT id FROM document due
       WHERE status = 'converting' AND next_attempt_at <= now() AND NOT EXISTS (
         SELECT FROM document earlier
         WHERE earlier.status = 'converting' AND earlier.completed_at < due.completed_at
           AND earlier.app_id = due.app_id AND earlier.open_id = due.open_id
       )
       ORDER BY next_attempt_at LIMIT 1 FOR UPDATE SKIP LOCKED
     )
     RETURNING id, attempts AS number`,
    [leaseMs],
  );
  return attempt;
}

/** An attempt that outlived its lease has been replaced, and changes nothing. */
const IS_CURRENT = `id = $1 AND attempts = $2 AND status = 'converting'`;

export async function markReady(sql: Sql, attempt: Attempt, pdf: SavedPdf): Promise<void> {
  await sql.query(
    `UPDATE document SET status = 'ready', pages = $3, pdf_bytes = $4, next_attempt_at = NULL
     WHERE ${IS_CURRENT}`,
    [attempt.id, attempt.number, pdf.pages, pdf.sizeBytes],
  );
}

export async function markRefused(sql: Sql, attempt: Attempt, why: Rejection): Promise<void> {
  await sql.query(
    `UPDATE document
     SET status = 'refused', refusal_code = $3, refusal_message = $4, next_attempt_at = NULL
     WHERE ${IS_CURRENT}`,
    [attempt.id, attempt.number, why.code, why.message],
  );
}

export async function retryLater(sql: Sql, attempt: Attempt, delayMs: number): Promise<void> {
  await sql.query(
    `UPDATE document SET next_attempt_at = now() + $3 * interval '1 millisecond'
     WHERE ${IS_CURRENT}`,
    [attempt.id, attempt.number, delayMs],
  );
}

/** For an attempt that was cut short through no fault of the file. */
export async function takeBack(sql: Sql, attempt: Attempt): Promise<void> {
  await sql.query(
    `UPDATE document SET attempts = attempts - 1, next_attempt_at = now() WHERE ${IS_CURRENT}`,
    [attempt.id, attempt.number],
  );
}

export function deleteAbandonedUploads(
  sql: Sql,
  ageMs: number,
  limit: number,
): Promise<{ id: string }[]> {
  return sql.query(
    `DELETE FROM document WHERE id IN (
       SELECT id FROM document
       WHERE status = 'uploading' AND created_at < now() - $1 * interval '1 millisecond'
       LIMIT $2 FOR UPDATE SKIP LOCKED
     )
     RETURNING id`,
    [ageMs, limit],
  );
}

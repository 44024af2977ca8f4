import type { Sql } from '#libs/messaging';
import type { Key } from '../files/keys.js';
import type { Converted } from './convert-file.js';
import type { Rejection } from './rejection.js';

export interface Attempt {
  readonly id: string;
  /** From 1. */
  readonly number: number;
  readonly originalKey: Key;
  readonly isLarge: boolean;
}

/** Most documents and photos are smaller, and most scanned books larger. */
const LARGE_BYTES = 10 * 2 ** 20;

/**
 * Counts the attempt before it runs, so that one which kills the replica counts too. Only each
 * customer's oldest document is due, so that nobody's files occupy more than one worker.
 */
export async function claimConversion(
  sql: Sql,
  leaseMs: number,
  mayBeLarge: boolean,
): Promise<Attempt | undefined> {
  const [attempt] = await sql.query<Attempt>(
    `UPDATE document
     SET attempts = attempts + 1, next_attempt_at = now() + $1 * interval '1 millisecond'
     WHERE id = (
       SELECT id FROM document due
       WHERE status = 'converting' AND deleted_at IS NULL AND next_attempt_at <= now()
         AND ($2 OR upload_bytes <= $3)
         AND NOT EXISTS (
           SELECT FROM document earlier
           WHERE earlier.status = 'converting' AND earlier.completed_at < due.completed_at
             AND earlier.app_id = due.app_id AND earlier.open_id = due.open_id
             AND earlier.deleted_at IS NULL
         )
       ORDER BY next_attempt_at LIMIT 1 FOR UPDATE SKIP LOCKED
     )
     RETURNING id, attempts AS number, original_key AS "originalKey", upload_bytes > $3 AS "isLarge"`,
    [leaseMs, mayBeLarge, LARGE_BYTES],
  );
  return attempt;
}

/** An attempt that outlived its lease or its document changes nothing. */
const IS_CURRENT = `id = $1 AND attempts = $2 AND status = 'converting' AND deleted_at IS NULL`;

/** Keeps others off the document for a time, and returns whether the attempt is still current. */
export async function deferNextAttempt(
  sql: Sql,
  attempt: Attempt,
  delayMs: number,
): Promise<boolean> {
  const rows = await sql.query(
    `UPDATE document SET next_attempt_at = now() + $3 * interval '1 millisecond'
     WHERE ${IS_CURRENT} RETURNING id`,
    [attempt.id, attempt.number, delayMs],
  );
  return rows.length > 0;
}

/** Returns whether the attempt was still current. */
export async function markReady(
  sql: Sql,
  attempt: Attempt,
  pdfKey: Key,
  { format, pages, sizeBytes, colourPages, tintedPages, notices }: Converted,
): Promise<boolean> {
  const facts = [format, pages, sizeBytes, colourPages, tintedPages, JSON.stringify(notices)];
  const rows = await sql.query(
    `UPDATE document
     SET status = 'ready', next_attempt_at = NULL, pdf_key = $3, format = $4, pages = $5,
         pdf_bytes = $6, colour_pages = $7, tinted_pages = $8, notices = $9
     WHERE ${IS_CURRENT} RETURNING id`,
    [attempt.id, attempt.number, pdfKey, ...facts],
  );
  return rows.length > 0;
}

export async function markRefused(sql: Sql, attempt: Attempt, why: Rejection): Promise<void> {
  await sql.query(
    `UPDATE document
     SET status = 'refused', refusal_code = $3, refusal_message = $4, next_attempt_at = NULL
     WHERE ${IS_CURRENT}`,
    [attempt.id, attempt.number, why.code, why.message],
  );
}

/** For an attempt that was cut short through no fault of the file. */
export async function takeBack(sql: Sql, attempt: Attempt): Promise<void> {
  await sql.query(
    `UPDATE document SET attempts = attempts - 1, next_attempt_at = now() WHERE ${IS_CURRENT}`,
    [attempt.id, attempt.number],
  );
}

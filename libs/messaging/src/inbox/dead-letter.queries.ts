import { present } from '#libs/contracts';
import { messageOf } from '#libs/runtime';
import type { Sql } from '../database/transaction.js';
import type { Envelope } from '../nats/envelope.js';

export interface DeadLetterRow {
  readonly eventId: string;
  readonly subject: string;
  readonly error: string;
  readonly attempts: number;
  readonly failedAt: Date;
}

/** An error may quote the very text that PostgreSQL refused, and must not be refused in turn. */
export function storableReason(error: unknown): string {
  return messageOf(error).replaceAll('\0', '\\0').slice(0, 1_000);
}

export async function insertDeadLetter(
  sql: Sql,
  event: Envelope,
  error: string,
  attempts: number,
): Promise<void> {
  await sql.query(
    'INSERT INTO dead_letter (event_id, subject, body, error, attempts) VALUES ($1, $2, $3, $4, $5)',
    [event.id, event.subject, Buffer.from(event.body), error, attempts],
  );
}

export function findWaitingDeadLetters(sql: Sql, limit: number): Promise<DeadLetterRow[]> {
  return sql.query(
    `SELECT event_id AS "eventId", subject, error, attempts, failed_at AS "failedAt"
     FROM dead_letter WHERE replayed_at IS NULL ORDER BY failed_at LIMIT $1`,
    [limit],
  );
}

export async function countWaitingDeadLetters(sql: Sql): Promise<number> {
  const [row] = await sql.query<{ count: number }>(
    'SELECT count(*)::integer FROM dead_letter WHERE replayed_at IS NULL',
  );
  return present(row).count;
}

/** Of two simultaneous replays, the second waits for the first and then finds nothing. */
export async function takeDeadLetter(sql: Sql, eventId: string): Promise<Envelope | undefined> {
  const [event] = await sql.query<Envelope>(
    `UPDATE dead_letter SET replayed_at = now() WHERE event_id = $1 AND replayed_at IS NULL
     RETURNING event_id AS id, subject, body`,
    [eventId],
  );
  return event;
}

export async function noteFailedReplay(sql: Sql, eventId: string, error: string): Promise<void> {
  await sql.query(
    'UPDATE dead_letter SET error = $2, attempts = attempts + 1 WHERE event_id = $1',
    [eventId, error],
  );
}

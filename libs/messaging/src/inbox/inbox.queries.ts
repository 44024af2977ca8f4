import { present } from '#libs/contracts';
import type { Sql } from '../database/transaction.js';

/**
 * The ids of those that had not been recorded. Waits for another replica that is handling one now.
 * Leaves out a copy from before a restore, which may tell of work that the database has lost. If it
 * is wanted, a restored outbox has it and sends it again.
 */
export async function claimEvents(
  sql: Sql,
  events: readonly { id: string; storedAt?: Date }[],
): Promise<Set<string>> {
  const claimed = await sql.query<{ id: string }>(
    `INSERT INTO inbox (event_id)
     SELECT id FROM unnest($1::uuid[], $2::timestamptz[]) AS event (id, stored_at)
     WHERE NOT EXISTS (SELECT FROM restore WHERE at > stored_at) ORDER BY id
     ON CONFLICT DO NOTHING RETURNING event_id AS id`,
    [events.map(({ id }) => id), events.map(({ storedAt }) => storedAt)],
  );
  return new Set(claimed.map(({ id }) => id));
}

/** Returns how many attempts have failed, this one included. */
export async function countFailure(sql: Sql, eventId: string): Promise<number> {
  const [row] = await sql.query<{ attempts: number }>(
    `INSERT INTO failed_attempt VALUES ($1, 1, now())
     ON CONFLICT (event_id) DO UPDATE SET attempts = failed_attempt.attempts + 1
     RETURNING attempts`,
    [eventId],
  );
  return present(row).attempts;
}

/** If no attempt follows within this time, JetStream has lost the event. */
export async function expectRetry(sql: Sql, eventId: string, withinMs: number): Promise<void> {
  await sql.query(
    `UPDATE failed_attempt SET retry_by = now() + $2 * interval '1 ms' WHERE event_id = $1`,
    [eventId, withinMs],
  );
}

export function findUnrecorded(
  sql: Sql,
  eventIds: readonly string[],
): Promise<{ id: string; isRetrying: boolean }[]> {
  return sql.query(
    `SELECT id,
            EXISTS (SELECT FROM failed_attempt WHERE event_id = id AND retry_by > now()) AS "isRetrying"
     FROM unnest($1::uuid[]) AS id
     WHERE NOT EXISTS (SELECT FROM inbox WHERE event_id = id)`,
    [eventIds],
  );
}

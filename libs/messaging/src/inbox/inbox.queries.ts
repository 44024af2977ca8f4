import type { Sql } from '../database/transaction.js';

/** False if the event has been recorded. Waits for another replica that is handling it now. */
export async function claimEvent(sql: Sql, eventId: string): Promise<boolean> {
  const claimed = await sql.query(
    'INSERT INTO inbox (event_id) VALUES ($1) ON CONFLICT DO NOTHING RETURNING event_id',
    [eventId],
  );
  return claimed.length > 0;
}

export async function findUnrecorded(sql: Sql, eventIds: readonly string[]): Promise<string[]> {
  const rows = await sql.query<{ id: string }>(
    `SELECT id FROM unnest($1::uuid[]) AS id
     WHERE NOT EXISTS (SELECT FROM inbox WHERE event_id = id)`,
    [eventIds],
  );
  return rows.map((row) => row.id);
}

export async function deleteOldInboxRows(
  sql: Sql,
  ageDays: number,
  limit: number,
): Promise<number> {
  const deleted = await sql.query(
    `DELETE FROM inbox WHERE event_id = ANY (ARRAY(
       SELECT event_id FROM inbox WHERE recorded_at < now() - $1 * interval '1 day'
       LIMIT $2 FOR UPDATE SKIP LOCKED))
     RETURNING event_id`,
    [ageDays, limit],
  );
  return deleted.length;
}

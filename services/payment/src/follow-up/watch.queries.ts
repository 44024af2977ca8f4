import type { Sql } from '#libs/messaging';

const KEY_OF = { attempt: 'out_trade_no', refund: 'refund_no', shipment: 'order_no' } as const;

export type WatchedTable = keyof typeof KEY_OF;

export interface Claim {
  readonly key: string;
  readonly isOverdue: boolean;
}

export interface Pace {
  readonly pollMinMs: number;
  readonly pollMaxMs: number;
  readonly overdueMs: number;
  readonly leaseMs: number;
}

/** Starts the schedule afresh. */
export async function watch(sql: Sql, table: WatchedTable, key: string, inMs = 0): Promise<void> {
  await sql.query(
    `UPDATE ${table} SET watched_since = now(), due_at = now() + $2 * interval '1 ms'
     WHERE ${KEY_OF[table]} = $1`,
    [key, inMs],
  );
}

/**
 * Takes due rows and books their next turn at once, so that a crash loses nothing and a change to
 * `due_at` during the call stands. The pause is as long as the wait so far: it doubles, and extra
 * turns in between do not stretch it.
 */
export function claimDue(
  sql: Sql,
  table: WatchedTable,
  limit: number,
  pace: Pace,
): Promise<Claim[]> {
  const key = KEY_OF[table];
  return sql.query<Claim>(
    `WITH due AS MATERIALIZED (
       SELECT ${key} AS key FROM ${table}
       WHERE due_at <= now() AND (busy_until IS NULL OR busy_until <= now())
       ORDER BY due_at LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED
     )
     UPDATE ${table} SET
       asked_at = now(),
       due_at = now()
         + greatest(least(now() - watched_since, $3 * interval '1 ms'), $2 * interval '1 ms'),
       busy_until = now() + $4 * interval '1 ms'
     FROM due WHERE ${key} = due.key
     RETURNING due.key, watched_since + $5 * interval '1 ms' <= now() AS "isOverdue"`,
    [limit, pace.pollMinMs, pace.pollMaxMs, pace.leaseMs, pace.overdueMs],
  );
}

export async function release(sql: Sql, table: WatchedTable, key: string): Promise<void> {
  await sql.query(`UPDATE ${table} SET busy_until = NULL WHERE ${KEY_OF[table]} = $1`, [key]);
}

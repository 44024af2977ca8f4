import type { Sql } from '#libs/messaging';
import type { Board } from '../boards/board.entity.js';

/**
 * Changes come before checks. Otherwise the order is random, so that replicas share the work and a
 * row that always fails does not hold up the rest.
 */
export async function findUnchecked(sql: Sql, withinMs: number, limit: number): Promise<string[]> {
  const rows = await sql.query<{ imei: string }>(
    `SELECT imei FROM board
     WHERE login_checked_at IS NULL OR login_checked_at < now() - $1 * interval '1 ms'
     ORDER BY login_checked_at IS NOT NULL, random() LIMIT $2`,
    [withinMs, limit],
  );
  return rows.map(({ imei }) => imei);
}

/**
 * Records what the broker was told; `checkedAt` is null if it did not confirm. If the row has changed
 * meanwhile, the old login may have overtaken the new one, so it is left unchecked too. The count
 * keeps the sender of the new one, if it is slower to get here, from undoing that.
 */
export async function noteLoginSent(
  sql: Sql,
  { imei, secretVersion, disabled, staleSends }: Board,
  checkedAt: Date | null,
): Promise<void> {
  await sql.query(
    `UPDATE board
     SET login_checked_at = CASE WHEN (secret_version, disabled, stale_sends) = ($2, $3, $4)
                                 THEN $5::timestamptz END,
         stale_sends = stale_sends + ((secret_version, disabled) <> ($2, $3))::integer
     WHERE imei = $1`,
    [imei, secretVersion, disabled, staleSends, checkedAt],
  );
}

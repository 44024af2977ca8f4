import { present } from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';
import type { Entry, Neighbours } from './log.rules.js';

export async function insertEntry(tx: Transaction, imei: string, entry: Entry): Promise<void> {
  const { at, kind, value, cause, coinsOut, coinsIn } = entry;
  await tx.query(
    `INSERT INTO board_log (imei, at, kind, value, cause, coins_out, coins_in)
     VALUES ($1, $2, $3, $4, $5, $6, $7)`,
    [imei, at, kind, value, cause, coinsOut, coinsIn],
  );
}

export async function findNeighbours(
  tx: Transaction,
  imei: string,
  { kind, at }: Entry,
): Promise<Neighbours> {
  const [row] = await tx.query<Neighbours>(
    `SELECT (SELECT value FROM board_log WHERE imei = $1 AND kind = $2 AND at <= $3
             ORDER BY at DESC, id DESC LIMIT 1) AS before,
            (SELECT value FROM board_log WHERE imei = $1 AND kind = $2 AND at > $3
             ORDER BY at, id LIMIT 1) AS after`,
    [imei, kind, at],
  );
  return present(row);
}

/** Newest first. Entries go oldest first, so once `beforeId` has gone, nothing follows it. */
export function pageOfLog(
  sql: Sql,
  imei: string,
  { beforeId, limit }: { beforeId?: bigint; limit: number },
): Promise<(Entry & { id: string })[]> {
  return sql.query(
    `SELECT id, at, kind, value, cause, coins_out AS "coinsOut", coins_in AS "coinsIn"
     FROM board_log
     WHERE imei = $1 AND ($2::bigint IS NULL
       OR (at, id) < (SELECT at, id FROM board_log WHERE imei = $1 AND id = $2))
     ORDER BY at DESC, id DESC LIMIT $3`,
    [imei, beforeId, limit],
  );
}

export async function keepNewest(tx: Transaction, imei: string, count: number): Promise<void> {
  await tx.query(
    `DELETE FROM board_log WHERE id IN (
       SELECT id FROM board_log WHERE imei = $1 ORDER BY at DESC, id DESC OFFSET $2)`,
    [imei, count],
  );
}

/** Returns how many it deleted. */
export async function deleteOlder(sql: Sql, days: number, limit: number): Promise<number> {
  const deleted = await sql.query(
    `DELETE FROM board_log WHERE id IN (
       SELECT id FROM board_log WHERE at < now() - $1 * interval '1 day'
       ORDER BY at LIMIT $2 FOR UPDATE SKIP LOCKED)
     RETURNING 1`,
    [days, limit],
  );
  return deleted.length;
}

/** Boards that the log has online, although they have said nothing for too long. */
export async function findSilent(sql: Sql, silenceMs: number, limit: number): Promise<string[]> {
  const rows = await sql.query<{ imei: string }>(
    `SELECT imei FROM board
     WHERE heard_at > greatest(will_at, silent_at, 'epoch')
       AND heard_at < now() - $1 * interval '1 ms'
     LIMIT $2`,
    [silenceMs, limit],
  );
  return rows.map(({ imei }) => imei);
}

import { type CounterRecord, dayOf, type Fields, type ReadCountersRequest } from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';

export interface Reading {
  readonly imei: string;
  /** When the bridge got the status. */
  readonly at: Date;
  readonly out: number;
}

// A command is under way from its first `dispense` until its answer is committed, and for a margin
// on each side: messages overtake each other, and the bridge's clock is not the database's. A board
// has one such command at a time, so of those sent before some time only the last can outlast it.

/** In whatever order statuses are handled. Needs the board's lock. */
export async function keepReading(
  tx: Transaction,
  { imei, at, out }: Reading,
  marginMs: number,
): Promise<void> {
  await tx.write(
    `WITH latest AS (
       SELECT released_at FROM command
       WHERE imei = $1 AND first_sent_at <= $3::timestamptz + $5 * interval '1 ms'
       ORDER BY first_sent_at DESC LIMIT 1
     ), quiet AS (
       SELECT WHERE NOT EXISTS (
         SELECT FROM latest WHERE released_at IS NULL OR released_at >= $3 - $5 * interval '1 ms')
     )
     INSERT INTO counter_day AS kept
       (imei, day, first_at, first_out, last_at, last_out, quiet_at, quiet_out)
     VALUES ($1, $2, $3, $4::integer, $3, $4, (SELECT $3 FROM quiet), (SELECT $4 FROM quiet))
     ON CONFLICT (imei, day) DO UPDATE SET
       first_at = least(kept.first_at, $3),
       first_out = CASE WHEN $3 < kept.first_at THEN $4 ELSE kept.first_out END,
       last_at = greatest(kept.last_at, $3),
       last_out = CASE WHEN $3 > kept.last_at THEN $4 ELSE kept.last_out END,
       quiet_at = greatest(kept.quiet_at, excluded.quiet_at),
       quiet_out = CASE WHEN excluded.quiet_at > coalesce(kept.quiet_at, '-infinity')
                        THEN $4 ELSE kept.quiet_out END`,
    [imei, dayOf(at), at, out, marginMs],
  );
}

/** What the commands of `today.imei` account for between the readings `opening` and `closing`. */
const ACCOUNTED_FOR = `
  SELECT coalesce(sum(coalesce(delivered, (doubt->>'atLeast')::integer)) FILTER (WHERE is_between), 0)
           ::integer AS least,
         coalesce(sum(CASE WHEN is_between THEN coalesce(delivered, coins) ELSE coins END), 0)
           ::integer AS most
  FROM (
    SELECT *, first_sent_at > opening.at + margin AND released_at < closing.at - margin AS is_between
    FROM (
      (SELECT * FROM command WHERE imei = today.imei AND first_sent_at < opening.at - margin
       ORDER BY first_sent_at DESC LIMIT 1)
      UNION ALL
      SELECT * FROM command
      WHERE imei = today.imei AND first_sent_at BETWEEN opening.at - margin AND closing.at + margin
    ) AS sent
    WHERE released_at IS NULL OR released_at >= opening.at - margin
  ) AS counted`;

/**
 * A day opens at the last quiet reading of the day before, so a payout across midnight is judged
 * exactly on the second day. It closes at its last reading, unless its own last quiet one shows a
 * difference, which the slack of a payout under way could hide.
 */
export function judgeCounters(
  sql: Sql,
  { tenantId, date, afterId = '', limit }: ReadCountersRequest,
  marginMs: number,
): Promise<Fields<CounterRecord>[]> {
  return sql.query(
    `SELECT today.imei AS "deviceId", opening.out AS "firstReading", judged.out AS "lastReading",
            judged.least, judged.most
     FROM (
       SELECT counter_day.*, $5 * interval '1 ms' AS margin FROM board JOIN counter_day USING (imei)
       WHERE tenant_id = $1 AND day = $2 AND board.imei > $3 ORDER BY board.imei LIMIT $4
     ) AS today
     LEFT JOIN LATERAL (
       SELECT * FROM counter_day WHERE imei = today.imei AND day < $2 ORDER BY day DESC LIMIT 1
     ) AS earlier ON true
     CROSS JOIN LATERAL (
       SELECT coalesce(earlier.quiet_at, earlier.last_at, today.first_at) AS at,
              coalesce(earlier.quiet_out, earlier.last_out, today.first_out) AS out
     ) AS opening
     CROSS JOIN LATERAL (
       SELECT closing.out, accounted.least, accounted.most
       FROM (VALUES (today.last_at, today.last_out), (today.quiet_at, today.quiet_out))
         AS closing (at, out), LATERAL (${ACCOUNTED_FOR}) AS accounted
       WHERE closing.at IS NOT NULL
       ORDER BY closing.out - opening.out BETWEEN accounted.least AND accounted.most, closing.at DESC
       LIMIT 1
     ) AS judged
     ORDER BY today.imei`,
    [tenantId, date, afterId, limit, marginMs],
  );
}

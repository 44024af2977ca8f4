import { type CoinsRequested, toDate } from '#libs/contracts';
import { selectRow, type Sql, type Transaction } from '#libs/messaging';
import { Command } from './command.entity.js';

export type Summary = Pick<Command, 'id' | 'orderNo' | 'imei' | 'state'>;

/** The new command's id, or undefined if the order's round has one already. */
export async function insertCommand(
  tx: Transaction,
  request: CoinsRequested,
): Promise<string | undefined> {
  const { orderNo, round, tenantId, imei, coins, waitSeconds, receiptLimitSeconds } = request;
  const waitingSince = request.waitingSince && toDate(request.waitingSince);
  const [row] = await tx.query<{ id: string }>(
    `INSERT INTO command
       (order_no, round, tenant_id, imei, coins, wait_seconds, receipt_limit_seconds, due_at, send_by,
        from_wallet)
     VALUES ($1, $2, $3, $4, $5, $6, $7, now(), least(now(), $8) + $6::integer * interval '1 s', $9)
     ON CONFLICT (order_no, round) DO NOTHING
     RETURNING id`,
    [
      orderNo,
      round,
      tenantId,
      imei,
      coins,
      waitSeconds,
      receiptLimitSeconds,
      waitingSince,
      request.fromWallet,
    ],
  );
  return row?.id;
}

export function findCommand(sql: Sql, id: string): Promise<Command | null> {
  return selectRow(sql, Command, 'id = $1', [id]);
}

export type Due = Summary & { now: Date };

export function findDue(sql: Sql, limit: number): Promise<Due[]> {
  return sql.query(
    `SELECT id, order_no AS "orderNo", imei, state, now() FROM command
     WHERE due_at <= now() ORDER BY due_at LIMIT $1`,
    [limit],
  );
}

/** The command that holds the board, or is next to. */
export async function findFirstInQueue(sql: Sql, imei: string): Promise<Summary | undefined> {
  const [first] = await sql.query<Summary>(
    `SELECT id, order_no AS "orderNo", imei, state FROM command
     WHERE imei = $1 AND released_at IS NULL ORDER BY position LIMIT 1`,
    [imei],
  );
  return first;
}

export type Queued = Pick<
  Command,
  'id' | 'orderNo' | 'round' | 'coins' | 'state' | 'sendBy' | 'sends' | 'firstSentAt' | 'lastSentAt'
> & { queueLength: number };

/** The head of a board's queue, in turn. */
export function findQueue(sql: Sql, imei: string, limit: number): Promise<Queued[]> {
  return sql.query(
    `SELECT id, order_no AS "orderNo", round, coins, state, send_by AS "sendBy", sends,
            first_sent_at AS "firstSentAt", last_sent_at AS "lastSentAt",
            count(*) OVER ()::integer AS "queueLength"
     FROM command WHERE imei = $1 AND released_at IS NULL ORDER BY position LIMIT $2`,
    [imei, limit],
  );
}

/**
 * Makes the first command of a board due, if it waits for nothing but the board. The pause since
 * its last send keeps a board that answers `cancel` with nonsense from setting off a loop.
 */
export async function hastenFirstInQueue(
  tx: Transaction,
  imei: string,
  pauseMs: number,
): Promise<boolean> {
  const rows = await tx.query(
    `UPDATE command SET due_at = least(due_at, greatest(now(), last_sent_at + $2 * interval '1 ms'))
     WHERE state IN ('created', 'manual_review') AND id = (
       SELECT id FROM command WHERE imei = $1 AND released_at IS NULL ORDER BY position LIMIT 1)
     RETURNING id`,
    [imei, pauseMs],
  );
  return rows.length > 0;
}

/** Passes over a command that a fast board or a later send has moved on, or is moving on now. */
export async function notePublishResult(
  sql: Sql,
  commands: readonly Pick<Command, 'id' | 'sends'>[],
  state: 'published' | 'publish_failed',
): Promise<void> {
  await sql.query(
    `UPDATE command SET state = $3 WHERE id = ANY (ARRAY(
       SELECT id FROM command JOIN unnest($1::text[], $2::integer[]) AS sent (id, sends) USING (id, sends)
       WHERE state IN ('publishing', 'retrying') FOR NO KEY UPDATE OF command SKIP LOCKED))`,
    [commands.map(({ id }) => id), commands.map(({ sends }) => sends), state],
  );
}

import type { Sql, Transaction } from '#libs/messaging';
import type { Board } from '../boards/board.entity.js';
import { ANOMALIES, type Arrival, type Receipt, type Verdict } from './receipt.rules.js';

/** How many different rejected receipts a board has had stored in the last 24 hours. */
export async function countRecentAnomalies(tx: Transaction, imei: string): Promise<number> {
  const [row] = await tx.query<{ count: number }>(
    `SELECT count(*)::integer FROM receipt
     WHERE imei = $1 AND first_received_at > now() - interval '24 hours' AND verdict = ANY($2)`,
    [imei, ANOMALIES],
  );
  return row?.count ?? 0;
}

/** Returns whether it is the first of its kind. Later copies only add to a count. */
export async function keepReceipt(
  tx: Transaction,
  { id, code, n }: Receipt,
  { sender, receivedAt, payload }: Arrival & { payload: Uint8Array },
  verdict: Verdict,
): Promise<boolean> {
  const [row] = await tx.query<{ copies: number }>(
    `INSERT INTO receipt
       (command_id, imei, verdict, code, coins, payload, first_received_at, last_received_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $7)
     ON CONFLICT (command_id, imei, verdict, coalesce(code, ''), coalesce(coins, -1)) DO UPDATE
       SET copies = receipt.copies + 1, last_received_at = greatest(receipt.last_received_at, $7)
     RETURNING copies`,
    [id, sender, verdict.kind, code, n, Buffer.from(payload), receivedAt],
  );
  return row?.copies === 1;
}

export interface KeptReceipt {
  readonly id: string;
  readonly commandId: string;
  readonly orderNo: string | null;
  readonly verdict: Verdict['kind'];
  readonly code: string | null;
  readonly coins: number | null;
  readonly payload: Buffer;
  readonly copies: number;
  readonly firstReceivedAt: Date;
  readonly lastReceivedAt: Date;
}

/** Newest first. A board that names another's command does not learn that command's order. */
export function pageOfReceipts(
  sql: Sql,
  { imei, tenantId }: Board,
  { beforeId, limit }: { beforeId?: bigint; limit: number },
): Promise<KeptReceipt[]> {
  return sql.query(
    `SELECT r.id, r.command_id AS "commandId", c.order_no AS "orderNo", r.verdict, r.code, r.coins,
            r.payload, r.copies,
            r.first_received_at AS "firstReceivedAt", r.last_received_at AS "lastReceivedAt"
     FROM receipt r
     LEFT JOIN command c ON c.id = r.command_id AND c.imei = r.imei AND c.tenant_id = $2
     WHERE r.imei = $1 AND ($3::bigint IS NULL OR r.id < $3)
     ORDER BY r.id DESC LIMIT $4`,
    [imei, tenantId, beforeId, limit],
  );
}

import type { Transaction } from '#libs/messaging';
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

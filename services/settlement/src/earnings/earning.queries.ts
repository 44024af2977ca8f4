import { dayOf, type Earning, type Fields, type OrderCompleted, toDate } from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';
import type { Part } from './earning.rules.js';

/** The lowest slot that no other open transaction has. It is then this one's until its commit. */
const FREE_SLOT = `
  SELECT slot FROM (SELECT generate_series(0, 32767) AS slot) AS slots
  WHERE pg_try_advisory_xact_lock(hashtext('totals'), slot) LIMIT 1`;

/** False if it is booked. Of two at once, the second waits here for the first to commit. */
export async function insertSale(
  sql: Sql,
  sale: OrderCompleted,
  parts: readonly Part[],
): Promise<boolean> {
  const earnings = await sql.query(
    `WITH added AS (
       INSERT INTO sale (order_no, tenant_id, store_id, store_name, machine_id, machine_name,
                         earning_type, transaction_id, delivered_fen, completed_at, top_ups)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $12)
       ON CONFLICT DO NOTHING RETURNING order_no, earning_type)
     INSERT INTO earning (order_no, earning_type, beneficiary, name, bps, amount_fen, position)
     SELECT added.*, part.* FROM added, ROWS FROM (
       json_to_recordset($11) AS (beneficiary text, name text, bps integer, "amountFen" integer)
     ) WITH ORDINALITY AS part
     RETURNING position`,
    [
      sale.orderNo,
      sale.tenantId,
      sale.storeId,
      sale.storeName,
      sale.machineId,
      sale.machineName,
      sale.earningType,
      sale.transactionId ?? null,
      sale.deliveredFen,
      toDate(sale.completedAt),
      JSON.stringify(parts),
      JSON.stringify(sale.topUps, ['orderNo', 'transactionId', 'valueFen']),
    ],
  );
  return earnings.length > 0;
}

/** A total is the sum of its slots, so no sale waits for the row of another. */
export async function addToTotals(
  tx: Transaction,
  { tenantId, storeId }: OrderCompleted,
  { kind, at }: { kind: 'earning' | 'reversal'; at: Date },
  parts: readonly Part[],
): Promise<void> {
  await tx.write(
    `INSERT INTO earning_total AS total
       (tenant_id, day, store_id, beneficiary, slot, sales, earned_fen, reversed_fen)
     SELECT $1, $2, $3, beneficiary, (${FREE_SLOT}),
            $4::integer, $4 * "amountFen", ($4 - 1) * "amountFen"
     FROM json_to_recordset($5) AS part (beneficiary text, "amountFen" integer)
     ON CONFLICT (tenant_id, day, store_id, beneficiary, slot) DO UPDATE SET
       sales = total.sales + excluded.sales,
       earned_fen = total.earned_fen + excluded.earned_fen,
       reversed_fen = total.reversed_fen + excluded.reversed_fen`,
    [tenantId, dayOf(at), storeId, Number(kind === 'earning'), JSON.stringify(parts)],
  );
}

export function netEarningsOf(sql: Sql, orderNo: string): Promise<Fields<Earning>[]> {
  return sql.query(
    `SELECT beneficiary, name, amount_fen - reversed.fen AS "amountFen", reversed.fen AS "reversedFen"
     FROM earning, LATERAL (
       SELECT coalesce(sum(amount_fen), 0)::integer AS fen FROM ledger_entry
       WHERE order_no = earning.order_no AND kind = 'reversal'
         AND (party = beneficiary OR (account = 'operator' AND beneficiary = 'operator'))
     ) AS reversed
     WHERE order_no = $1 ORDER BY position`,
    [orderNo],
  );
}

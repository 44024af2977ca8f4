import { dayOf } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import type { Posting } from './posting.rules.js';

/** In the order of the key, so that two batches which overlap cannot wait for each other. */
const POST = `
  INSERT INTO ledger_entry
    (tenant_id, kind, ref, position, order_no, at, month, account, party, amount_fen)
  SELECT $1, kind, ref, position, "orderNo", at, greatest(month, (SELECT first_open_month($1))),
         account, coalesce(party, ''), "amountFen"
  FROM json_to_recordset($2) AS entry (
    kind text, ref text, position integer, "orderNo" text, at timestamptz, month text,
    account text, party text, "amountFen" bigint)
  ORDER BY kind, ref, position
  ON CONFLICT DO NOTHING`;

/**
 * The way into the ledger. A posting that is there already or moves nothing is left out, and one that
 * is dated in a closed month goes into the first open one.
 */
export async function post(
  tx: Transaction,
  tenantId: string,
  postings: readonly Posting[],
): Promise<void> {
  const rows = postings.flatMap(rowsOf);
  if (rows.length > 0) await tx.write(POST, [tenantId, JSON.stringify(rows)]);
}

/** The same for one posting. Returns whether it was new. */
export async function postIfNew(
  tx: Transaction,
  tenantId: string,
  posting: Posting,
): Promise<boolean> {
  const rows = JSON.stringify(rowsOf(posting));
  const added = await tx.query(`${POST} RETURNING position`, [tenantId, rows]);
  return added.length > 0;
}

function rowsOf({ entries, ...posting }: Posting): object[] {
  const month = dayOf(posting.at).slice(0, 7);
  return entries
    .filter(({ amountFen }) => amountFen !== 0)
    .map((entry, index) => ({ ...posting, ...entry, month, position: index + 1 }));
}

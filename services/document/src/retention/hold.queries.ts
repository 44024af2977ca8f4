import type { Customer } from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';
import { isId } from '../id.rules.js';

/** A print file that is no cut. A hold on it covers its cuts. */
export interface WholeFile {
  readonly id: string;
  readonly documentIds: readonly string[];
}

/** The file itself, or the one that it was cut from. Neither fact ever changes. */
export async function findWhole(sql: Sql, fileId: string): Promise<WholeFile | undefined> {
  if (!isId(fileId)) return undefined;
  const [whole] = await sql.query<WholeFile>(
    `SELECT id, document_ids AS "documentIds" FROM print_file
     WHERE id = (SELECT coalesce(cut_from, id) FROM print_file WHERE id = $1)`,
    [fileId],
  );
  return whole;
}

/**
 * Whoever holds, releases or deletes locks the documents first, and reads in later statements.
 * One that had to wait for a lock would still see the other tables as they were before the wait.
 */
export async function lockDocuments(tx: Transaction, ids: readonly string[]): Promise<void> {
  await tx.query('SELECT FROM document WHERE id = ANY($1) ORDER BY id FOR UPDATE', [ids]);
}

/** Whether the file is stored, and neither it nor any of its documents is deleted. */
export async function isIntact(tx: Transaction, fileId: string): Promise<boolean> {
  const rows = await tx.query(
    `SELECT FROM print_file
     WHERE id = $1 AND sha256 IS NOT NULL AND deleted_at IS NULL
       AND NOT EXISTS (
         SELECT FROM unnest(document_ids) AS source (id)
         WHERE NOT EXISTS (SELECT FROM document WHERE id = source.id AND deleted_at IS NULL)
       )`,
    [fileId],
  );
  return rows.length > 0;
}

export async function isHeldBy(tx: Transaction, fileId: string, orderNo: string): Promise<boolean> {
  const rows = await tx.query(
    'SELECT FROM hold WHERE file_id = $1 AND order_no = $2 AND ended_at IS NULL',
    [fileId, orderNo],
  );
  return rows.length > 0;
}

/** A hold whose end came first stays ended. */
export async function openHold(tx: Transaction, fileId: string, orderNo: string): Promise<void> {
  await tx.query('INSERT INTO hold (file_id, order_no) VALUES ($1, $2) ON CONFLICT DO NOTHING', [
    fileId,
    orderNo,
  ]);
}

export async function endHold(
  tx: Transaction,
  fileId: string,
  orderNo: string,
  endedAt: Date,
): Promise<void> {
  await tx.query(
    `INSERT INTO hold (file_id, order_no, ended_at) VALUES ($1, $2, $3)
     ON CONFLICT (order_no, file_id) DO UPDATE SET ended_at = greatest(hold.ended_at, $3)`,
    [fileId, orderNo, endedAt],
  );
}

export async function keepUntil(
  tx: Transaction,
  documentIds: readonly string[],
  until: Date,
): Promise<void> {
  await tx.query(
    `UPDATE document SET expires_at = $2
     WHERE id = ANY($1) AND expires_at < $2 AND deleted_at IS NULL`,
    [documentIds, until],
  );
}

export async function findDocumentsOfOrder(
  sql: Sql,
  { appId, openId }: Customer,
  orderNo: string,
): Promise<string[]> {
  const rows = await sql.query<{ id: string }>(
    `SELECT DISTINCT unnest(document_ids) AS id FROM hold JOIN print_file ON id = file_id
     WHERE order_no = $1 AND app_id = $2 AND open_id = $3`,
    [orderNo, appId, openId],
  );
  return rows.map(({ id }) => id);
}

export async function findHoldingOrders(
  sql: Sql,
  documentIds: readonly string[],
): Promise<string[]> {
  const rows = await sql.query<{ orderNo: string }>(
    `SELECT DISTINCT order_no AS "orderNo" FROM hold JOIN print_file ON id = file_id
     WHERE document_ids && $1 AND ended_at IS NULL ORDER BY 1`,
    [documentIds],
  );
  return rows.map(({ orderNo }) => orderNo);
}

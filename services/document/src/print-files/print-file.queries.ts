import type { ComposePrintFileResponse, Customer, Fields } from '#libs/contracts';
import type { Sql } from '#libs/messaging';
import type { Item } from './print-file.rules.js';

export async function findEqualPrintFile(
  sql: Sql,
  { appId, openId }: Customer,
  items: readonly Item[],
): Promise<Fields<ComposePrintFileResponse> | undefined> {
  const [file] = await sql.query<Fields<ComposePrintFileResponse>>(
    `SELECT id AS "fileId", sha256, impressions FROM print_file
     WHERE app_id = $1 AND open_id = $2 AND items = $3::jsonb AND sha256 IS NOT NULL
     ORDER BY created_at LIMIT 1`,
    [appId, openId, JSON.stringify(items)],
  );
  return file;
}

export function deleteUnfinishedPrintFiles(
  sql: Sql,
  ageMs: number,
  limit: number,
): Promise<{ id: string }[]> {
  return sql.query(
    `DELETE FROM print_file WHERE id IN (
       SELECT id FROM print_file
       WHERE sha256 IS NULL AND created_at < now() - $1 * interval '1 millisecond'
       LIMIT $2 FOR UPDATE SKIP LOCKED
     )
     RETURNING id`,
    [ageMs, limit],
  );
}

import type { Customer } from '#libs/contracts';
import type { Sql } from '#libs/messaging';
import { isId } from '../text.rules.js';
import type { FrozenFile, Item } from './print-file.rules.js';

const FROZEN = `SELECT id AS "fileId", sha256, impressions, impressions AS sheets, '{}'::int[] AS "blankPages", '{}'::int[] AS "colourSides" FROM print_file WHERE sha256 IS NOT NULL`;

export async function findPrintFile(sql: Sql, id: string): Promise<FrozenFile | undefined> {
  if (!isId(id)) return undefined;
  const [file] = await sql.query<FrozenFile>(`${FROZEN} AND id = $1`, [id]);
  return file;
}

export async function findEqualPrintFile(
  sql: Sql,
  { appId, openId }: Customer,
  items: readonly Item[],
): Promise<FrozenFile | undefined> {
  const [file] = await sql.query<FrozenFile>(
    `${FROZEN} AND app_id = $1 AND open_id = $2 AND items = $3::jsonb ORDER BY created_at LIMIT 1`,
    [appId, openId, JSON.stringify(items)],
  );
  return file;
}

export async function findCut(
  sql: Sql,
  cutFrom: string,
  impressions: number,
): Promise<FrozenFile | undefined> {
  const [file] = await sql.query<FrozenFile>(
    `${FROZEN} AND cut_from = $1 AND impressions = $2 ORDER BY created_at LIMIT 1`,
    [cutFrom, impressions],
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

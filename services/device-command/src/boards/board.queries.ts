import { isImei } from '#libs/contracts';
import { selectRow, selectRows, type Sql, type Transaction, updateRow } from '#libs/messaging';
import { Board } from './board.entity.js';
import type { BoardFacts } from './board.rules.js';

/** Does nothing if the IMEI is taken. */
export async function insertBoard(
  sql: Sql,
  { imei, tenantId, sealedSecret }: Pick<Board, 'imei' | 'tenantId' | 'sealedSecret'>,
): Promise<void> {
  await sql.query(
    `INSERT INTO board (imei, tenant_id, sealed_secret) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
    [imei, tenantId, sealedSecret],
  );
}

export async function findBoard(sql: Sql, imei: string): Promise<Board | null> {
  return isImei(imei) ? selectRow(sql, Board, 'imei = $1', [imei]) : null;
}

export function findBoards(sql: Sql, imeis: readonly string[]): Promise<Board[]> {
  return selectRows(sql, Board, 'imei = ANY ($1)', [imeis]);
}

/** Taken before any change to the board or to one of its commands. */
export async function lockBoard(tx: Transaction, imei: string): Promise<Board | null> {
  if (!isImei(imei)) return null;
  return selectRow(tx, Board, 'imei = $1 FOR UPDATE', [imei]);
}

export async function updateBoard(
  tx: Transaction,
  imei: string,
  changes: Partial<BoardFacts>,
): Promise<void> {
  await updateRow(tx, Board, imei, changes);
}

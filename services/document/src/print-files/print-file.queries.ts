import { type FindOptionsWhere, IsNull, Not } from 'typeorm';
import type { Sql } from '#libs/messaging';
import { isId } from '../id.rules.js';
import { PrintFile } from './print-file.entity.js';

export type FrozenFile = PrintFile & { readonly sha256: string };

/** One that matches, of those that are stored and not deleted. */
export async function findFrozen(
  sql: Sql,
  match: FindOptionsWhere<PrintFile>,
): Promise<FrozenFile | undefined> {
  if (typeof match.id === 'string' && !isId(match.id)) return undefined;
  const where = { ...match, sha256: Not(IsNull()), deletedAt: IsNull() };
  const file = await sql.manager.findOne(PrintFile, { where, order: { id: 'ASC' } });
  return (file as FrozenFile | null) ?? undefined;
}

/** Returns false if the file was deleted while it was being made. */
export async function markFrozen(sql: Sql, id: string, sha256: string): Promise<boolean> {
  const { affected } = await sql.manager.update(PrintFile, { id, deletedAt: IsNull() }, { sha256 });
  return affected === 1;
}

import type { Customer } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';

/** Locks the customer until the commit, so that simultaneous requests cannot all slip under. */
export async function hasAllowanceLeft(
  tx: Transaction,
  table: 'document' | 'print_file',
  { appId, openId }: Customer,
  perDay: number,
): Promise<boolean> {
  await tx.query('SELECT pg_advisory_xact_lock(hashtext($1), hashtext($2))', [table, openId]);
  const used = await tx.query(
    `SELECT FROM ${table}
     WHERE app_id = $1 AND open_id = $2 AND created_at > now() - interval '24 hours'`,
    [appId, openId],
  );
  return used.length < perDay;
}

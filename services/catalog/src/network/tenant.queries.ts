import type { Transaction } from '#libs/messaging';

/** Changes take turns, so that each reports what it really replaced. False if there is no tenant. */
export async function lockTenant(tx: Transaction, id: string): Promise<boolean> {
  const rows = await tx.query('SELECT FROM tenant WHERE id = $1 FOR NO KEY UPDATE', [id]);
  return rows.length > 0;
}

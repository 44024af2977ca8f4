import type { Fields, PlannedShare } from '#libs/contracts';
import type { Sql } from '#libs/messaging';

export async function insertShares(
  sql: Sql,
  planId: string,
  shares: readonly PlannedShare[],
): Promise<void> {
  await sql.query(
    `INSERT INTO planned_share (plan_id, reseller_id, bps, position)
     SELECT $1, share.* FROM unnest($2::text[], $3::integer[]) WITH ORDINALITY AS share`,
    [planId, shares.map((share) => share.resellerId), shares.map((share) => share.bps)],
  );
}

export function sharesOf(sql: Sql, planId: string): Promise<Fields<PlannedShare>[]> {
  return sql.query(
    `SELECT reseller_id AS "resellerId", bps FROM planned_share
     WHERE plan_id = $1 ORDER BY position`,
    [planId],
  );
}

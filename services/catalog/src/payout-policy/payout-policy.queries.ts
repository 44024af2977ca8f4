import {
  type Fields,
  memberOf,
  type NameOf,
  nameOf,
  OnFailure,
  type PayoutPolicy,
} from '#libs/contracts';
import type { Sql } from '#libs/messaging';

type Policy = Fields<PayoutPolicy>;
export type PolicyRow = Omit<Policy, 'onFailure'> & { onFailure: NameOf<typeof OnFailure> };

/** A `PolicyRow`, in a statement that reads `tenant`. */
export const POLICY_JSON = `json_build_object(
  'waitSeconds', tenant.payout_wait_seconds,
  'receiptLimitSeconds', tenant.receipt_limit_seconds,
  'onFailure', tenant.on_failure)`;

export function policyOf(row: PolicyRow): Policy {
  return { ...row, onFailure: memberOf(OnFailure, row.onFailure) };
}

export async function findPolicy(sql: Sql, tenantId: string): Promise<Policy | undefined> {
  const [row] = await sql.query<{ policy: PolicyRow }>(
    `SELECT ${POLICY_JSON} AS policy FROM tenant WHERE id = $1`,
    [tenantId],
  );
  return row && policyOf(row.policy);
}

export async function updatePolicy(sql: Sql, tenantId: string, policy: Policy): Promise<void> {
  await sql.query(
    `UPDATE tenant SET payout_wait_seconds = $2, receipt_limit_seconds = $3, on_failure = $4
     WHERE id = $1`,
    [tenantId, policy.waitSeconds, policy.receiptLimitSeconds, nameOf(OnFailure, policy.onFailure)],
  );
}

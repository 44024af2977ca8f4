import {
  type Fields,
  memberOf,
  type NameOf,
  nameOf,
  OnFailure,
  type PayoutPolicy,
  type PrintPolicy,
} from '#libs/contracts';
import type { Sql } from '#libs/messaging';

export interface Policies {
  payoutPolicy: Fields<PayoutPolicy>;
  printPolicy: Fields<PrintPolicy>;
}

export interface PoliciesRow {
  payoutPolicy: Omit<Fields<PayoutPolicy>, 'onFailure'> & { onFailure: NameOf<typeof OnFailure> };
  printPolicy: Fields<PrintPolicy>;
}

/** A `PoliciesRow`, in a statement that reads `tenant`. */
export const POLICY_COLUMNS = `
  json_build_object(
    'waitSeconds', tenant.payout_wait_seconds,
    'receiptLimitSeconds', tenant.receipt_limit_seconds,
    'onFailure', tenant.on_failure) AS "payoutPolicy",
  json_build_object(
    'waitSeconds', tenant.print_wait_seconds,
    'maxAttempts', tenant.print_max_attempts,
    'reassignAfterSeconds', tenant.reassign_after_seconds) AS "printPolicy"`;

export function policiesOf({ payoutPolicy, printPolicy }: PoliciesRow): Policies {
  const onFailure = memberOf(OnFailure, payoutPolicy.onFailure);
  return { payoutPolicy: { ...payoutPolicy, onFailure }, printPolicy };
}

export async function findPolicies(sql: Sql, tenantId: string): Promise<Policies | undefined> {
  const [row] = await sql.query<PoliciesRow>(`SELECT ${POLICY_COLUMNS} FROM tenant WHERE id = $1`, [
    tenantId,
  ]);
  return row && policiesOf(row);
}

export async function updatePolicies(
  sql: Sql,
  tenantId: string,
  { payoutPolicy, printPolicy }: Policies,
): Promise<void> {
  await sql.query(
    `UPDATE tenant
     SET payout_wait_seconds = $2, receipt_limit_seconds = $3, on_failure = $4,
         print_wait_seconds = $5, print_max_attempts = $6, reassign_after_seconds = $7
     WHERE id = $1`,
    [
      tenantId,
      payoutPolicy.waitSeconds,
      payoutPolicy.receiptLimitSeconds,
      nameOf(OnFailure, payoutPolicy.onFailure),
      printPolicy.waitSeconds,
      printPolicy.maxAttempts,
      printPolicy.reassignAfterSeconds,
    ],
  );
}

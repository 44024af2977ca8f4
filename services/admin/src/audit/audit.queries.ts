import { present, startOfDay } from '#libs/contracts';
import type { Sql, Transaction } from '#libs/messaging';
import { endOfDay } from '../period.rules.js';
import type { Caller } from '../staff/scope.rules.js';
import type { AuditEntry, AuditFilter } from './audit.dto.js';

export interface Target {
  readonly type: string;
  readonly id: string;
  /** That tenant's staff may read the entry. Null if the target is the platform's. */
  readonly tenantId: string | null;
  /** The order that it belongs to, if it is not one itself. The log can be searched by it. */
  readonly orderNo?: string | null;
}

export interface Attempt {
  readonly staff: Pick<Caller, 'id' | 'name' | 'role'>;
  readonly action: string;
  readonly target: Target;
  readonly reason?: string;
  readonly evidence?: string;
  readonly effect?: object;
}

/** Kept for ever and shown to staff, so it must hold no secret. */
export interface Change {
  readonly before: object;
  readonly after: object;
}

export type Outcome =
  | ({ readonly outcome: 'succeeded' } & Change)
  | { readonly outcome: 'refused' | 'unknown'; readonly detail: string };

/** Returns the entry's id. */
export async function insertAttempt(sql: Sql, attempt: Attempt): Promise<string> {
  const { staff, action, target, reason = null, evidence = null, effect } = attempt;
  const orderNo = target.type === 'order' ? target.id : (target.orderNo ?? null);
  const [row] = await sql.query<{ id: string }>(
    `INSERT INTO audit_attempt
       (staff_id, staff_name, staff_role, action, target_type, target_id, tenant_id,
        order_no, reason, evidence, effect)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id`,
    [
      ...[staff.id, staff.name, staff.role, action],
      ...[target.type, target.id, target.tenantId, orderNo, reason, evidence],
      effect ? JSON.stringify(effect) : null,
    ],
  );
  return present(row).id;
}

export async function insertOutcome(sql: Sql, attemptId: string, result: Outcome): Promise<void> {
  const columns =
    result.outcome === 'succeeded'
      ? [null, JSON.stringify(result.before), JSON.stringify(result.after)]
      : [result.detail, null, null];
  await sql.query(
    `INSERT INTO audit_outcome (attempt_id, outcome, detail, before, after)
     VALUES ($1, $2, $3, $4, $5)`,
    [attemptId, result.outcome, ...columns],
  );
}

/** For a change of this service's own, which commits together with its entry. */
export async function insertEntry(
  tx: Transaction,
  attempt: Attempt,
  change: Change,
): Promise<void> {
  await insertOutcome(tx, await insertAttempt(tx, attempt), { outcome: 'succeeded', ...change });
}

export function pageOfEntries(
  sql: Sql,
  filter: AuditFilter,
  page: { tenantId?: string; beforeId?: string; count: number },
): Promise<AuditEntry[]> {
  const { staffId, action, targetType, targetId, outcome, from, until } = filter;
  const conditions = [
    ...[page.tenantId, page.beforeId, staffId, action, targetType, targetId, outcome],
    from && startOfDay(from),
    until && endOfDay(until),
  ];
  return sql.query(
    `SELECT a.id, a.at, a.action, a.tenant_id AS "tenantId", a.order_no AS "orderNo",
            a.reason, a.evidence, a.effect,
            json_build_object('id', a.staff_id, 'name', a.staff_name, 'role', a.staff_role) AS staff,
            json_build_object('type', a.target_type, 'id', a.target_id) AS target,
            coalesce(o.outcome, 'unknown') AS outcome, o.detail, o.before, o.after
     FROM audit_attempt a LEFT JOIN audit_outcome o ON o.attempt_id = a.id
     WHERE ($1::text IS NULL OR a.tenant_id = $1) AND ($2::bigint IS NULL OR a.id < $2)
       AND ($3::text IS NULL OR a.staff_id = $3) AND ($4::text IS NULL OR a.action = $4)
       AND ($5::text IS NULL OR a.target_type = $5)
       AND ($6::text IS NULL OR a.target_id = $6 OR a.order_no = $6)
       AND ($7::text IS NULL OR o.outcome = $7 OR ($7 = 'unknown' AND o.outcome IS NULL))
       AND ($8::timestamptz IS NULL OR a.at >= $8) AND ($9::timestamptz IS NULL OR a.at < $9)
     ORDER BY a.id DESC LIMIT $10`,
    [...conditions.map((value) => value ?? null), page.count],
  );
}

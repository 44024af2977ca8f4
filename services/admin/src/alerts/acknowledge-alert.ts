import { Refusal } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import { insertAttempt, insertOutcome } from '../audit/audit.queries.js';
import { SERIAL_ID } from '../id.rules.js';
import type { Caller } from '../staff/scope.rules.js';
import { Alert } from './alert.entity.js';
import { alertScopeOf, lockGroupUpTo, markAcknowledged, within } from './alert.queries.js';

// Alerts are this service's own, so a change and its audit entry commit together.

interface Request {
  readonly staff: Caller;
  readonly id: string;
  readonly reason?: string;
}

const NOT_FOUND = Refusal.notFound('alert_not_found', 'There is no alert with this id.');

export async function acknowledgeAlert(
  tx: Transaction,
  { staff, id, reason }: Request,
): Promise<Alert | Refusal> {
  if (!SERIAL_ID.test(id)) return NOT_FOUND;
  const where = { ...within(alertScopeOf(staff)), id };
  const alert = await tx.manager.findOne(Alert, { where, lock: { mode: 'for_no_key_update' } });
  if (!alert) return NOT_FOUND;
  if (alert.state !== 'open') return alert;

  await markAcknowledged(tx, [id], staff.id);
  const target = { type: 'alert', id, tenantId: alert.tenantId };
  const entryId = await insertAttempt(tx, { staff, action: 'alert.acknowledge', target, reason });
  await insertOutcome(tx, entryId, {
    outcome: 'succeeded',
    before: { state: 'open' },
    after: { state: 'acknowledged' },
  });
  return tx.manager.findOneByOrFail(Alert, { id });
}

/** `id` is the last alert that the person saw in the group. What has opened since stays open. */
export async function acknowledgeGroup(
  tx: Transaction,
  { staff, id, reason }: Request,
): Promise<{ acknowledged: number } | Refusal> {
  if (!SERIAL_ID.test(id)) return NOT_FOUND;
  const last = await tx.manager.findOneBy(Alert, { ...within(alertScopeOf(staff)), id });
  if (!last) return NOT_FOUND;
  const alertIds = await lockGroupUpTo(tx, last);
  if (alertIds.length === 0) return { acknowledged: 0 };

  await markAcknowledged(tx, alertIds, staff.id);
  const { kind, tenantId, storeId } = last;
  const target = { type: 'alert', id, tenantId };
  const action = 'alert.acknowledge_group';
  await insertOutcome(tx, await insertAttempt(tx, { staff, action, target, reason }), {
    outcome: 'succeeded',
    before: { state: 'open' },
    after: { state: 'acknowledged', kind, storeId, alertIds },
  });
  return { acknowledged: alertIds.length };
}

import type { Sql } from '#libs/messaging';
import type { Alert } from './alert.entity.js';

interface Occurrence extends Pick<
  Alert,
  'service' | 'tenantId' | 'kind' | 'subject' | 'message' | 'orderNo'
> {
  readonly matter: Buffer;
  readonly raisedAt: Date;
}

/** A straggler opens nothing if a person has acknowledged a later occurrence. False if none has. */
export async function countAsAcknowledged(sql: Sql, occurrence: Occurrence): Promise<boolean> {
  const counted = await sql.query(
    `UPDATE alert SET count = count + 1, first_raised_at = least(first_raised_at, $2)
     WHERE id = (SELECT id FROM alert
                 WHERE matter = $1 AND state = 'acknowledged' AND last_raised_at > $2
                 ORDER BY last_raised_at LIMIT 1)
     RETURNING id`,
    [occurrence.matter, occurrence.raisedAt],
  );
  return counted.length > 0;
}

/** The latest occurrence gives the wording, whichever arrives last. */
export async function countAsOpen(sql: Sql, occurrence: Occurrence): Promise<void> {
  const { matter, service, tenantId, kind, subject, message, orderNo, raisedAt } = occurrence;
  await sql.query(
    `INSERT INTO alert (matter, service, tenant_id, kind, subject, message, order_no,
                        first_raised_at, last_raised_at)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $8)
     ON CONFLICT (matter) WHERE state = 'open' DO UPDATE SET
       count = alert.count + 1,
       first_raised_at = least(alert.first_raised_at, $8),
       (last_raised_at, message, order_no) = (
         VALUES (alert.last_raised_at, alert.message, alert.order_no), ($8, $6, $7)
         ORDER BY 1 DESC, 2, 3 LIMIT 1)`,
    [matter, service, tenantId, kind, subject, message, orderNo, raisedAt],
  );
}

export async function markAcknowledged(sql: Sql, id: string, staffId: string): Promise<void> {
  await sql.query(
    `UPDATE alert SET state = 'acknowledged', acknowledged_by = $2, acknowledged_at = now()
     WHERE id = $1`,
    [id, staffId],
  );
}

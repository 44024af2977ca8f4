import { present, type StatefulService } from '#libs/contracts';
import type { Sql, Writer } from '../database/transaction.js';
import type { Envelope } from '../nats/envelope.js';

// unsent ─▶ sent ─▶ confirmed
//    ▲───────┘ a consumer never recorded it
//
// A claim only moves `due_at` on, so no lock is held over the network and a crash needs no repair.

export interface NewEvent extends Envelope {
  readonly consumers: readonly StatefulService[];
}

export interface UnsentEvent extends Envelope {
  readonly sends: number;
}

export interface SentEvent {
  readonly id: string;
  readonly awaiting: readonly StatefulService[];
}

/** With a lease they are claimed from the start, by the replica that commits them. */
export async function insertEvents(
  sql: Writer,
  events: readonly NewEvent[],
  leaseMs: number,
): Promise<void> {
  await sql.write(
    `INSERT INTO outbox (id, subject, body, awaiting, baggage, traceparent, due_at)
     SELECT id, subject, body, string_to_array(consumers, ','), baggage, traceparent,
            clock_timestamp() + $7 * interval '1 ms'
     FROM unnest($1::uuid[], $2::text[], $3::bytea[], $4::text[], $5::text[], $6::text[])
       AS event (id, subject, body, consumers, baggage, traceparent)`,
    [
      events.map((event) => event.id),
      events.map((event) => event.subject),
      events.map((event) => Buffer.from(event.body)),
      events.map((event) => event.consumers.join()),
      events.map((event) => event.baggage),
      events.map((event) => event.traceparent),
      leaseMs,
    ],
  );
}

/** By state and not above a cursor, which would skip a row that commits after a later one. */
const CLAIM = `
  UPDATE outbox SET due_at = now() + $2 * interval '1 ms'
  WHERE id = ANY (ARRAY(
    SELECT id FROM outbox WHERE state = $1 AND due_at <= now()
    ORDER BY due_at LIMIT $3 FOR UPDATE SKIP LOCKED))`;

export function claimUnsent(sql: Sql, leaseMs: number, limit: number): Promise<UnsentEvent[]> {
  const columns = 'id, subject, body, sends, baggage, traceparent';
  return sql.query(`${CLAIM} RETURNING ${columns}`, ['unsent', leaseMs, limit]);
}

export function claimSent(sql: Sql, leaseMs: number, limit: number): Promise<SentEvent[]> {
  return sql.query(`${CLAIM} RETURNING id, awaiting`, ['sent', leaseMs, limit]);
}

/** The wait doubles with each send, up to 64 times, so that a backlog is not fed with copies. */
export async function markSent(sql: Sql, ids: string[], confirmAfterMs: number): Promise<void> {
  await sql.query(
    `UPDATE outbox
     SET state = 'sent', sends = sends + 1,
         due_at = now() + $2 * 2 ^ least(sends, 6) * interval '1 ms'
     WHERE id = ANY ($1) AND state = 'unsent'`,
    [ids, confirmAfterMs],
  );
}

export async function markRecorded(sql: Sql, ids: string[], consumer: string): Promise<void> {
  await sql.query(
    `UPDATE outbox
     SET awaiting = array_remove(awaiting, $2::text),
         state = CASE WHEN awaiting = ARRAY[$2::text] THEN 'confirmed' ELSE state END
     WHERE id = ANY ($1)`,
    [ids, consumer],
  );
}

export async function markUnsent(sql: Sql, ids: string[]): Promise<void> {
  await sql.query(
    `UPDATE outbox SET state = 'unsent', due_at = now() WHERE id = ANY ($1) AND state = 'sent'`,
    [ids],
  );
}

export function findOutboxLag(sql: Sql): Promise<{ state: string; seconds: number }[]> {
  return sql.query(
    `SELECT state, greatest(extract(epoch FROM now() - min(created_at)), 0)::float8 AS seconds
     FROM unnest(ARRAY['unsent', 'sent']) AS state
     LEFT JOIN (SELECT state, created_at FROM outbox WHERE state IN ('unsent', 'sent')) AS waiting
       USING (state)
     GROUP BY state`,
  );
}

export async function findBacklog(
  sql: Sql,
  consumers: readonly string[],
): Promise<{ now: Date; oldest: Date | null }> {
  const [backlog] = await sql.query<{ now: Date; oldest: Date | null }>(
    `SELECT now(), min(created_at) AS oldest FROM outbox
     WHERE state IN ('unsent', 'sent') AND awaiting && $1`,
    [consumers],
  );
  return present(backlog);
}

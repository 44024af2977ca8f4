import { Injectable } from '@nestjs/common';
import { PruneSweep } from './prune-sweep.js';

const OUTBOX_KEEPS_DAYS = 7;

/** Longer than the outbox and the stream keep an event, so that any copy of it is recognised. */
const INBOX_KEEPS_DAYS = 30;

/** From the replay. A dead letter that still waits is never deleted. */
const REPLAYED_KEEPS_DAYS = 30;

/** The tables that every service has. */
@Injectable()
export class Prune extends PruneSweep {
  protected readonly statements = [
    `DELETE FROM outbox WHERE id = ANY (ARRAY(
       SELECT id FROM outbox
       WHERE state = 'confirmed' AND due_at < now() - interval '${OUTBOX_KEEPS_DAYS} days'
       LIMIT $1 FOR UPDATE SKIP LOCKED))
     RETURNING 1`,
    `DELETE FROM inbox WHERE event_id = ANY (ARRAY(
       SELECT event_id FROM inbox WHERE recorded_at < now() - interval '${INBOX_KEEPS_DAYS} days'
       LIMIT $1 FOR UPDATE SKIP LOCKED))
     RETURNING 1`,
    `DELETE FROM failed_attempt WHERE event_id = ANY (ARRAY(
       SELECT event_id FROM failed_attempt
       WHERE retry_by < now() - interval '${OUTBOX_KEEPS_DAYS} days'
       LIMIT $1 FOR UPDATE SKIP LOCKED))
     RETURNING 1`,
    `DELETE FROM dead_letter WHERE event_id = ANY (ARRAY(
       SELECT event_id FROM dead_letter
       WHERE replayed_at < now() - interval '${REPLAYED_KEEPS_DAYS} days'
       LIMIT $1 FOR UPDATE SKIP LOCKED))
     RETURNING 1`,
  ];
}

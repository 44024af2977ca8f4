import { Injectable } from '@nestjs/common';
import { Log, Sweep } from '#libs/runtime';
import { deleteOldFailures, deleteOldInboxRows } from '../inbox/inbox.queries.js';
import { deleteConfirmedEvents } from '../outbox/outbox.queries.js';
import { Database } from './database.js';

const BATCH = 1_000;
const OUTBOX_KEEPS_DAYS = 7;

/** Longer than the outbox and the stream keep an event, so that any copy of it is recognised. */
const INBOX_KEEPS_DAYS = 30;

/** From the replay. A dead letter that still waits is never deleted. */
const REPLAYED_KEEPS_DAYS = 30;

@Injectable()
export class Prune extends Sweep {
  constructor(
    private readonly database: Database,
    log: Log,
  ) {
    super(log, 600_000);
  }

  protected async pass(): Promise<boolean> {
    const events = await deleteConfirmedEvents(this.database, OUTBOX_KEEPS_DAYS, BATCH);
    const receipts = await deleteOldInboxRows(this.database, INBOX_KEEPS_DAYS, BATCH);
    await deleteOldFailures(this.database, OUTBOX_KEEPS_DAYS);
    const letters = await this.database.query(
      `DELETE FROM dead_letter WHERE event_id = ANY (ARRAY(
         SELECT event_id FROM dead_letter WHERE replayed_at < now() - $1 * interval '1 day'
         LIMIT $2 FOR UPDATE SKIP LOCKED))
       RETURNING 1`,
      [REPLAYED_KEEPS_DAYS, BATCH],
    );
    return [events, receipts, letters.length].includes(BATCH);
  }
}

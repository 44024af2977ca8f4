import { Injectable } from '@nestjs/common';
import { Log, StatefulSettings, Sweep } from '#libs/runtime';
import { Database } from '../database/database.js';
import { Link } from '../nats/link.js';
import { storeEvent } from '../nats/envelope.js';
import { claimUnsent, markSent } from './outbox.queries.js';

const BATCH = 100;

/** Moves committed events from the outbox to JetStream. */
@Injectable()
export class Relay extends Sweep {
  constructor(
    private readonly database: Database,
    private readonly link: Link,
    private readonly settings: StatefulSettings,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
    database.emitted.subscribe(() => this.wake());
    link.onConnect(() => this.wake());
  }

  protected async pass(): Promise<boolean> {
    if (!this.link.isUp) return false;
    const { outboxConfirmMs } = this.settings;
    const events = await claimUnsent(this.database, outboxConfirmMs, BATCH);

    const stored: string[] = [];
    await Promise.all(
      events.map(async (event) => {
        try {
          await storeEvent(this.link.connection, event, event.sends);
          stored.push(event.id);
        } catch (err) {
          this.log.warn({ err, eventId: event.id }, 'An event stays in the outbox for now');
        }
      }),
    );
    if (stored.length > 0) await markSent(this.database, stored, outboxConfirmMs);
    return stored.length === BATCH;
  }
}

import { Injectable } from '@nestjs/common';
import { recordsOf, type StatefulService } from '#libs/contracts';
import { Log, messageOf, StatefulSettings, Sweep } from '#libs/runtime';
import { Bus } from '../bus.js';
import { Database } from '../database/database.js';
import { Link } from '../nats/link.js';
import { claimSent, markRecorded, markUnsent } from './outbox.queries.js';
import { Relay } from './relay.js';

const BATCH = 500;

/**
 * JetStream's acknowledgement is no proof: it can lose a stream, or silently lose its tail. So each
 * consumer is asked whether its database has the event, and what it lacks is sent again.
 */
@Injectable()
export class Confirm extends Sweep {
  constructor(
    private readonly database: Database,
    private readonly link: Link,
    private readonly bus: Bus,
    private readonly relay: Relay,
    private readonly settings: StatefulSettings,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
  }

  protected async pass(): Promise<boolean> {
    if (!this.link.isUp) return false;
    const events = await claimSent(this.database, this.settings.outboxConfirmMs, BATCH);

    let answered = true;
    for (const consumer of new Set(events.flatMap((event) => event.awaiting))) {
      const ids = events.filter((event) => event.awaiting.includes(consumer)).map(({ id }) => id);
      if (!(await this.ask(consumer, ids))) answered = false;
    }
    return answered && events.length === BATCH;
  }

  private async ask(consumer: StatefulService, eventIds: string[]): Promise<boolean> {
    let unrecorded;
    try {
      unrecorded = await this.bus.demand(recordsOf(consumer).listUnrecorded, { eventIds });
    } catch (error) {
      // Copies would only pile up in the stream. It is asked again when the claim lapses.
      this.log.warn({ consumer, reason: messageOf(error) }, 'A consumer cannot confirm events');
      return false;
    }

    const recorded = eventIds.filter((id) => !unrecorded.eventIds.includes(id));
    const missing = unrecorded.eventIds.filter((id) => !unrecorded.retryingEventIds.includes(id));
    if (recorded.length > 0) await markRecorded(this.database, recorded, consumer);
    if (missing.length > 0) {
      this.log.warn({ consumer, count: missing.length }, 'Resending events that were not recorded');
      await markUnsent(this.database, missing);
      this.relay.wake();
    }
    return true;
  }
}

import { Injectable } from '@nestjs/common';
import { Log, StatefulSettings, Sweep } from '#libs/runtime';
import { type Counter, fromBaggage, Metrics } from '#libs/telemetry';
import { Database } from '../database/database.js';
import { Link } from '../nats/link.js';
import { storeEvent } from '../nats/envelope.js';
import { claimUnsent, markSent } from './outbox.queries.js';

const BATCH = 100;

/** Moves committed events from the outbox to JetStream. */
@Injectable()
export class Relay extends Sweep {
  private readonly publishes: Counter<'result'>;

  constructor(
    private readonly database: Database,
    private readonly link: Link,
    private readonly settings: StatefulSettings,
    metrics: Metrics,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
    this.publishes = metrics.counter(
      {
        name: 'scanvend_outbox_publishes_total',
        help: 'Sends of an event, by whether JetStream stored it. None is tried while NATS is down.',
        labelNames: ['result'],
      },
      [{ result: 'ok' }, { result: 'failed' }],
    );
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
          this.publishes.inc({ result: 'ok' });
        } catch (err) {
          this.publishes.inc({ result: 'failed' });
          const ids = fromBaggage(event.baggage ?? '');
          this.log.warn({ err, eventId: event.id, ...ids }, 'An event stays in the outbox for now');
        }
      }),
    );
    if (stored.length > 0) await markSent(this.database, stored, outboxConfirmMs);
    return stored.length === BATCH;
  }
}

import { Injectable } from '@nestjs/common';
import { Batcher, Log, StatefulSettings, Sweep } from '#libs/runtime';
import { type Counter, fromBaggage, Metrics } from '#libs/telemetry';
import { Database, type Outlet } from '../database/database.js';
import { Link } from '../nats/link.js';
import { type Envelope, storeEvent } from '../nats/envelope.js';
import { InFlight } from '../nats/in-flight.js';
import { claimUnsent, markSent, type NewEvent } from './outbox.queries.js';

const BATCH = 100;

/** Bounds memory while NATS is slow. Further events wait in the outbox. */
const MAX_IN_FLIGHT = 1_000;

/** Moves events to JetStream: this replica's as they commit, and any that were left in the outbox. */
@Injectable()
export class Relay extends Sweep implements Outlet {
  private readonly publishes: Counter<'result'>;
  private readonly inFlight = new InFlight();
  private readonly sent: Batcher<string, void>;
  private isStopping = false;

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
    this.sent = Batcher.of((ids) => markSent(database, ids, settings.outboxConfirmMs), BATCH);
    database.outlet = this;
    link.onConnect(() => this.wake());
  }

  get leaseMs(): number {
    const canSend = this.link.isUp && !this.isStopping && this.inFlight.size < MAX_IN_FLIGHT;
    return canSend ? this.settings.outboxConfirmMs : 0;
  }

  take(events: readonly NewEvent[], isLeased: boolean): void {
    if (!isLeased) this.wake();
    else for (const event of events) this.inFlight.add(this.send(event, 0));
  }

  override async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    await super.onModuleDestroy();
    await this.inFlight.untilIdle();
  }

  protected async pass(): Promise<boolean> {
    if (!this.link.isUp) return false;
    const events = await claimUnsent(this.database, this.settings.outboxConfirmMs, BATCH);
    await Promise.all(events.map((event) => this.send(event, event.sends)));
    return events.length === BATCH && this.link.isUp;
  }

  /** After a failure the row is claimed again, once its lease has lapsed. */
  private async send(event: Envelope, copy: number): Promise<void> {
    let result = 'failed';
    try {
      await storeEvent(this.link.connection, event, copy);
      result = 'ok';
      await this.sent.add(event.id);
    } catch (err) {
      const ids = fromBaggage(event.baggage ?? '');
      this.log.warn({ err, eventId: event.id, ...ids }, 'An event stays in the outbox for now');
    }
    this.publishes.inc({ result });
  }
}

import { create, type Message } from '@bufbuild/protobuf';
import { type Timestamp, TimestampSchema } from '@bufbuild/protobuf/wkt';
import type { EntityManager, QueryRunner } from 'typeorm';
import {
  AlertCleared,
  AlertRaised,
  type ChangeContract,
  type EventContract,
  type Fields,
} from '#libs/contracts';
import { type Activity, idsOf } from '#libs/telemetry';
import { encode } from '../nats/codec.js';
import { insertEvents, type NewEvent } from '../outbox/outbox.queries.js';
import { insertSteps, type NewStep } from '../operations/timeline.queries.js';
import { readExactClock } from './clock.js';
import type { Alert, Recovery, Transaction } from './transaction.js';

export async function queryRows<Row>(
  runner: QueryRunner,
  statement: string,
  parameters: readonly unknown[] = [],
): Promise<Row[]> {
  // The plain result is `rows` for an INSERT but `[rows, count]` for an UPDATE.
  const result = await runner.query(statement, [...parameters], true);
  return result.records as Row[];
}

/** Collects events and steps, and writes them in one statement each just before the commit. */
export class OpenTransaction implements Transaction {
  readonly manager: EntityManager;
  readonly events: (NewEvent & { orderNo?: string })[] = [];
  readonly actions: (() => unknown)[] = [];
  readonly changes: { contract: ChangeContract; key: string }[] = [];
  readonly steps: NewStep[] = [];
  private readonly unstamped: ((at: Timestamp) => void)[] = [];
  private flushed = false;

  constructor(
    private readonly service: string,
    private readonly runner: QueryRunner,
    private readonly activity: Activity,
  ) {
    this.manager = runner.manager;
  }

  query<Row>(statement: string, parameters?: readonly unknown[]): Promise<Row[]> {
    return queryRows(this.runner, statement, parameters);
  }

  emit<M extends Message>(contract: EventContract<M>, event: Fields<NoInfer<M>>): void {
    const { subject, consumers, schema } = contract;
    const { orderNo } = idsOf(event);
    this.activity.learn({ orderNo });
    this.collect(this.events, { subject, consumers, orderNo, body: encode(schema, event) });
  }

  record(orderNo: string, name: string, detail: string): void {
    this.activity.learn({ orderNo });
    this.collect(this.steps, { orderNo, name, detail });
  }

  raiseAlert(alert: Alert): void {
    this.emitStamped(AlertRaised, (raisedAt) => ({ ...alert, service: this.service, raisedAt }));
  }

  clearAlerts(recovery: Recovery): void {
    const { service } = this;
    this.emitStamped(AlertCleared, (clearedAt) => ({ ...recovery, service, clearedAt }));
  }

  signalChange(contract: ChangeContract, key: string): void {
    const isKnown = this.changes.some((one) => one.contract === contract && one.key === key);
    if (!isKnown) this.collect(this.changes, { contract, key });
  }

  afterCommit(action: () => unknown): void {
    this.collect(this.actions, action);
  }

  async flush(): Promise<void> {
    this.flushed = true;
    if (this.unstamped.length > 0) await this.stamp();
    if (this.steps.length + this.events.length > 0) this.activity.quiet = false;
    if (this.steps.length > 0) await insertSteps(this, this.steps);
    if (this.events.length > 0) await insertEvents(this, this.handedOver());
    // If the work swallowed an SQL error, COMMIT would roll back without a word. A statement fails.
    if (this.steps.length + this.events.length === 0) await this.query('SELECT');
  }

  private emitStamped<M extends Message>(
    { subject, consumers, schema }: EventContract<M>,
    eventAt: (at: Timestamp) => Fields<NoInfer<M>>,
  ): void {
    this.collect(this.unstamped, (at) => {
      const event = eventAt(at);
      const { orderNo } = idsOf(event);
      this.events.push({ subject, consumers, orderNo, body: encode(schema, event) });
    });
  }

  /**
   * The stamps decide whether a fault or its recovery came last. They come from the clock that
   * replicas share, while the transaction still holds its locks, and are a microsecond apart.
   */
  private async stamp(): Promise<void> {
    const nowMicros = await readExactClock(this);
    for (const [index, emitAt] of this.unstamped.entries()) {
      const micros = nowMicros + BigInt(index);
      const nanos = Number(micros % 1_000_000n) * 1_000;
      emitAt(create(TimestampSchema, { seconds: micros / 1_000_000n, nanos }));
    }
  }

  private handedOver(): NewEvent[] {
    const { activity, events } = this;
    if (!activity.isReported) return events;
    return events.map((event) => ({ ...event, ...activity.handOver(event.orderNo) }));
  }

  private collect<Item>(list: Item[], item: Item): void {
    if (this.flushed) throw new Error('The transaction has ended; an await is missing');
    list.push(item);
  }
}

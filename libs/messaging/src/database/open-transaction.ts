import { randomUUID } from 'node:crypto';
import { create, type Message } from '@bufbuild/protobuf';
import { type Timestamp, TimestampSchema } from '@bufbuild/protobuf/wkt';
import type { EntityManager } from 'typeorm';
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
import type { Alert, Recovery, Sql, Transaction, Writer } from './transaction.js';

/** One piece of work's part in a transaction. It collects events and steps for `flush`. */
export class OpenTransaction implements Transaction {
  readonly manager: EntityManager;
  readonly events: (Omit<NewEvent, 'id'> & { orderNo?: string })[] = [];
  readonly actions: (() => unknown)[] = [];
  readonly changes: { contract: ChangeContract; key: string }[] = [];
  readonly steps: NewStep[] = [];
  readonly unstamped: ((at: Timestamp) => void)[] = [];
  private hasEnded = false;

  constructor(
    private readonly service: string,
    private readonly sql: Writer,
    readonly activity: Activity,
  ) {
    this.manager = sql.manager;
  }

  query<Row>(statement: string, parameters?: readonly unknown[]): Promise<Row[]> {
    return this.sql.query(statement, parameters);
  }

  write(statement: string, parameters: readonly unknown[]): Promise<void> {
    return this.sql.write(statement, parameters);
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

  /** From here on it takes nothing more. */
  end(): void {
    this.hasEnded = true;
  }

  /** Its events as the outbox keeps them. */
  handOver(): NewEvent[] {
    const { activity, events, steps } = this;
    if (steps.length + events.length > 0) activity.quiet = false;
    return events.map(({ orderNo, ...event }) => ({
      id: randomUUID(),
      ...event,
      ...(activity.isReported && activity.handOver(orderNo)),
    }));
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

  private collect<Item>(list: Item[], item: Item): void {
    if (this.hasEnded) throw new Error('The transaction has ended; an await is missing');
    list.push(item);
  }
}

/** Writes what the parts of a transaction have collected, just before its commit. */
export async function flush(
  sql: Writer,
  parts: readonly OpenTransaction[],
  leaseMs = 0,
): Promise<NewEvent[]> {
  for (const part of parts) part.end();
  const unstamped = parts.flatMap((part) => part.unstamped);
  if (unstamped.length > 0) await stamp(sql, unstamped);

  const steps = parts.flatMap((part) => part.steps);
  const events = parts.flatMap((part) => part.handOver());
  if (steps.length > 0) await insertSteps(sql, steps);
  if (events.length > 0) await insertEvents(sql, events, leaseMs);
  return events;
}

/**
 * The stamps decide whether a fault or its recovery came last. They come from the clock that
 * replicas share, while the transaction still holds its locks, and are a microsecond apart.
 */
async function stamp(sql: Sql, unstamped: readonly ((at: Timestamp) => void)[]): Promise<void> {
  const nowMicros = await readExactClock(sql);
  for (const [index, emitAt] of unstamped.entries()) {
    const micros = nowMicros + BigInt(index);
    const nanos = Number(micros % 1_000_000n) * 1_000;
    emitAt(create(TimestampSchema, { seconds: micros / 1_000_000n, nanos }));
  }
}

import { randomUUID } from 'node:crypto';
import { fromBinary, type Message } from '@bufbuild/protobuf';
import { Injectable } from '@nestjs/common';
import { isUUID } from 'class-validator';
import { AlertCleared, AlertRaised, type EventContract, present, Refusal } from '#libs/contracts';
import { backoffMs, Batcher, Log, messageOf, StatefulSettings } from '#libs/runtime';
import { Activity, type Counter, idsOf, Metrics, type Sample } from '#libs/telemetry';
import { Database } from '../database/database.js';
import type { Transaction } from '../database/transaction.js';
import type { Handler } from '../handlers.js';
import type { Envelope } from '../nats/envelope.js';
import {
  insertDeadLetter,
  noteFailedReplay,
  storableReason,
  takeDeadLetter,
} from './dead-letter.queries.js';
import { claimEvents, countFailure, expectRetry } from './inbox.queries.js';

export interface Delivery {
  readonly id: string | undefined;
  readonly subject: string;
  readonly body: Uint8Array;
  /** When JetStream took this copy. */
  readonly storedAt: Date;
}

export type Receipt = { kind: 'recorded' } | { kind: 'retry'; afterMs: number };

/** A delivery on its way into a transaction. */
interface Arrival extends Envelope {
  readonly storedAt: Date;
  readonly message: Message | Unreadable;
  readonly activity: Activity;
  /** Whether it reached its handler in a transaction of its own, and so is to blame for a failure. */
  wasTriedAlone: boolean;
}

interface Route {
  readonly contract: EventContract;
  readonly handler: Handler;
  readonly arrivals: Batcher<Arrival, unknown>;
}

const MAX_RETRY_MS = 60_000;

/** No retry can help with this event. */
class Unreadable extends Error {}

/** Gives each event exactly one of two ends: its handler's commit, or a dead letter. */
@Injectable()
export class Inbox {
  /** For each subject, the way to ask JetStream how many of its events are not yet acknowledged. */
  readonly backlogs = new Map<string, () => Promise<number>>();
  private readonly routes = new Map<string, Route>();
  private readonly failures: Counter<'subject'>;

  constructor(
    private readonly database: Database,
    private readonly settings: StatefulSettings,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.failures = metrics.counter({
      name: 'scanvend_event_failures_total',
      help: 'Attempts to handle an event that failed.',
      labelNames: ['subject'],
    });
    metrics.gauge(
      {
        name: 'scanvend_consumer_lag_events',
        help: 'Events that wait in JetStream for this service, are being handled, or await a retry.',
        labelNames: ['subject'],
      },
      () => this.readBacklogs(),
    );
  }

  register(contract: EventContract, handler: Handler): void {
    const { commitBatch: size, eventConcurrency: concurrency } = this.settings;
    const arrivals = new Batcher((all: Arrival[]) => this.record(all), { size, concurrency });
    this.routes.set(contract.subject, { contract, handler, arrivals });
    this.failures.inc({ subject: contract.subject }, 0);
  }

  /** Throws only if the database is out of reach or busy, which costs the event none of its attempts. */
  async receive({ id, subject, body, storedAt }: Delivery, activity: Activity): Promise<Receipt> {
    if (id === undefined || !isUUID(id)) {
      const cause = new Unreadable('The event has no id, so a repeat could not be recognised');
      return this.fail({ id: randomUUID(), subject, body }, cause);
    }

    const message = this.read({ subject, body });
    const { imei, orderNo } = idsOf(message);
    // PostgreSQL gives a UUID back in lower case.
    const event = {
      id: id.toLowerCase(),
      subject,
      body,
      storedAt,
      message,
      activity,
      wasTriedAlone: false,
    };
    try {
      await present(this.routes.get(subject)).arrivals.add(event, imei ?? orderNo);
      return { kind: 'recorded' };
    } catch (error) {
      if (!event.wasTriedAlone) throw error;
      return this.fail(event, error);
    }
  }

  /** Hands a dead letter to its handler again. If that fails, it stays a dead letter. */
  async replay(eventId: string): Promise<Refusal | undefined> {
    const absent = Refusal.notFound(
      'dead_letter_not_found',
      'No dead letter with that id is waiting; it may have been replayed already.',
    );
    if (!isUUID(eventId)) return absent;

    try {
      return await this.database.transaction(async (tx) => {
        const event = await takeDeadLetter(tx, eventId);
        if (!event) return absent;
        await this.handle(event.subject, this.read(event), tx);
        if (isAlerted(event)) tx.clearAlerts({ kinds: ['dead_letter'], subject: event.id });
        return undefined;
      });
    } catch (error) {
      const reason = storableReason(error);
      await noteFailedReplay(this.database, eventId, reason);
      return Refusal.conflict('replay_failed', `The event failed again: ${reason}`);
    }
  }

  /** One transaction claims the events and hands each new one to its handler. */
  private record(events: readonly Arrival[]): Promise<unknown[]> {
    let unhandled: Set<string> | undefined;
    return this.database.together(
      events.map((event) => ({
        activity: event.activity,
        work: async (tx): Promise<void> => {
          unhandled ??= await claimEvents(tx, events);
          if (!unhandled.delete(event.id)) return;
          event.wasTriedAlone = events.length === 1;
          await this.handle(event.subject, event.message, tx);
        },
      })),
    );
  }

  private read({ subject, body }: Pick<Envelope, 'subject' | 'body'>): Message | Unreadable {
    const schema = this.routes.get(subject)?.contract.schema;
    if (!schema) return new Unreadable(`This service has no handler for ${subject}`);
    try {
      return fromBinary(schema, body);
    } catch (cause) {
      return new Unreadable(`The body is not a ${schema.typeName}: ${messageOf(cause)}`, { cause });
    }
  }

  private async handle(
    subject: string,
    message: Message | Unreadable,
    tx: Transaction,
  ): Promise<void> {
    if (message instanceof Unreadable) throw message;
    Activity.current()?.learn(message);
    await present(this.routes.get(subject)).handler(message, tx);
  }

  /** A consumer that cannot be read is left out, and does not hide the others. */
  private async readBacklogs(): Promise<Sample<'subject'>[]> {
    const samples = await Promise.allSettled(
      [...this.backlogs].map(async ([subject, read]) => ({
        labels: { subject },
        value: await read(),
      })),
    );
    return samples.filter((sample) => sample.status === 'fulfilled').map(({ value }) => value);
  }

  private fail(event: Envelope, err: unknown): Promise<Receipt> {
    const { eventMaxAttempts, eventRetryMs, eventAckWaitMs } = this.settings;
    Activity.current()?.fail(err);
    return this.database.transaction(async (tx): Promise<Receipt> => {
      const attempts = await countFailure(tx, event.id);
      tx.afterCommit(() => this.failures.inc({ subject: event.subject }));
      this.log.warn(
        { err, eventId: event.id, subject: event.subject, attempts },
        'An event failed',
      );
      if (err instanceof Unreadable || attempts >= eventMaxAttempts) {
        await bury(tx, event, storableReason(err), attempts);
        return { kind: 'recorded' };
      }

      const afterMs = backoffMs(attempts, eventRetryMs, MAX_RETRY_MS);
      await expectRetry(tx, event.id, afterMs + eventAckWaitMs);
      return { kind: 'retry', afterMs };
    });
  }
}

async function bury(
  tx: Transaction,
  event: Envelope,
  reason: string,
  attempts: number,
): Promise<void> {
  const { id, subject } = event;
  if ((await claimEvents(tx, [{ id }])).size === 0) return;
  await insertDeadLetter(tx, event, reason, attempts);

  if (!isAlerted(event)) return;
  const message = `${subject} could not be handled and waits to be replayed: ${reason}`;
  tx.raiseAlert({ kind: 'dead_letter', subject: id, message });
}

/** An alert about an alert that failed could fail in the same way, without end. */
function isAlerted({ subject }: Envelope): boolean {
  return subject !== AlertRaised.subject && subject !== AlertCleared.subject;
}

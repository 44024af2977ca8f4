import { randomUUID } from 'node:crypto';
import { fromBinary } from '@bufbuild/protobuf';
import { Injectable } from '@nestjs/common';
import { isUUID } from 'class-validator';
import { AlertRaised, type EventContract, Refusal } from '#libs/contracts';
import { Log, messageOf, StatefulSettings } from '#libs/runtime';
import { Database } from '../database/database.js';
import type { Transaction } from '../database/transaction.js';
import type { Handler } from '../handlers.js';
import type { Envelope } from '../nats/stream.js';
import {
  insertDeadLetter,
  noteFailedReplay,
  storableReason,
  takeDeadLetter,
} from './dead-letter.queries.js';
import { claimEvent } from './inbox.queries.js';

export interface Delivery {
  readonly id: string | undefined;
  readonly subject: string;
  readonly body: Uint8Array;
  readonly attempt: number;
}

/** No retry can help with this event. */
class Unreadable extends Error {}

/** Gives each event exactly one of two ends: its handler's commit, or a dead letter. */
@Injectable()
export class Inbox {
  private readonly routes = new Map<string, { contract: EventContract; handler: Handler }>();

  constructor(
    private readonly database: Database,
    private readonly settings: StatefulSettings,
    private readonly log: Log,
  ) {}

  register(contract: EventContract, handler: Handler): void {
    this.routes.set(contract.subject, { contract, handler });
  }

  /** Resolves once the event is recorded, and throws if it should be delivered again. */
  async receive({ id, subject, body, attempt }: Delivery): Promise<void> {
    if (id === undefined || !isUUID(id)) {
      const cause = new Error('The event has no id, so a repeat of it could not be recognised');
      return this.bury({ id: randomUUID(), subject, body }, cause, attempt);
    }

    const event = { id, subject, body };
    try {
      await this.database.transaction(async (tx) => {
        if (await claimEvent(tx, id)) await this.handle(event, tx);
      });
    } catch (error) {
      // Attempts are counted only after a failure, so an event that outlasts a database outage,
      // which stops the burial too, still gets its handler when the database is back.
      if (!(error instanceof Unreadable) && attempt < this.settings.eventMaxAttempts) throw error;
      await this.bury(event, error, attempt);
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
        await this.handle(event, tx);
        return undefined;
      });
    } catch (error) {
      const reason = storableReason(error);
      await noteFailedReplay(this.database, eventId, reason);
      return Refusal.conflict('replay_failed', `The event failed again: ${reason}`);
    }
  }

  private async handle({ subject, body }: Envelope, tx: Transaction): Promise<void> {
    const route = this.routes.get(subject);
    if (!route) throw new Unreadable(`This service has no handler for ${subject}`);

    let message;
    try {
      message = fromBinary(route.contract.schema, body);
    } catch (cause) {
      const { typeName } = route.contract.schema;
      throw new Unreadable(`The body is not a ${typeName}: ${messageOf(cause)}`, { cause });
    }
    await route.handler(message, tx);
  }

  private async bury(event: Envelope, err: unknown, attempts: number): Promise<void> {
    const { id, subject } = event;
    const reason = storableReason(err);
    await this.database.transaction(async (tx) => {
      if (!(await claimEvent(tx, id))) return;
      await insertDeadLetter(tx, event, reason, attempts);
      tx.afterCommit(() => this.log.error({ err, eventId: id, subject }, 'Kept a dead letter'));

      // An alert about an alert that failed could fail in the same way, without end.
      if (subject === AlertRaised.subject) return;
      const message = `${subject} could not be handled and waits to be replayed: ${reason}`;
      tx.raiseAlert({ kind: 'dead_letter', subject: id, message });
    });
  }
}

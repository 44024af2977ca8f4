import { randomUUID } from 'node:crypto';
import { fromBinary, type Message } from '@bufbuild/protobuf';
import { Injectable } from '@nestjs/common';
import { ErrorCode, NatsError } from 'nats';
import {
  type CallContract,
  type EventContract,
  type Fields,
  Refusal,
  type SignalContract,
} from '#libs/contracts';
import { messageOf } from '#libs/runtime';
import { Activity, fromBaggage, idsOf } from '#libs/telemetry';
import { decodeAnswer, encode } from './nats/codec.js';
import { handoverOf, toHeaders } from './nats/handover.js';
import { Link } from './nats/link.js';
import { subjectOfStore } from './nats/store-subjects.js';
import { storeEvent } from './nats/envelope.js';

export interface CallOptions {
  /** 5 s by default. */
  readonly timeoutMs?: number;
}

/** A call got no answer. It may or may not have had its effect. */
export class CallFailed extends Error {}

/** Sends what needs no transaction. Never use it inside one. */
@Injectable()
export class Bus {
  constructor(private readonly link: Link) {}

  async call<Request extends Message, Response extends Message>(
    contract: CallContract<Request, Response>,
    request: Fields<NoInfer<Request>>,
    { timeoutMs = 5_000 }: CallOptions = {},
  ): Promise<Response | Refusal> {
    const { subject } = contract;
    const body = encode(contract.request, request);
    const activity = Activity.current();
    const ids = idsOf(request);
    activity?.learn(ids);
    const headers = activity && toHeaders(activity.handOver(ids.orderNo));
    try {
      const { connection } = this.link;
      const reply = await connection.request(subject, body, { timeout: timeoutMs, headers });
      // The callee may have placed the order, or found out which one is meant.
      const { baggage } = handoverOf(reply);
      if (baggage) activity?.learn(fromBaggage(baggage));
      return decodeAnswer(contract.response, reply.data);
    } catch (cause) {
      const reason = isNoResponders(cause) ? 'no replica is listening' : messageOf(cause);
      throw new CallFailed(`${subject} failed: ${reason}`, { cause });
    }
  }

  /** Makes a store's call for it, on the subject that the hub would have given the call. */
  relay<Request extends Message, Response extends Message>(
    accountKey: string,
    contract: CallContract<Request, Response, 'store-call'>,
    request: NoInfer<Request | Fields<Request>>,
  ): Promise<Response | Refusal> {
    const subject = subjectOfStore(accountKey, contract.subject);
    return this.call({ ...contract, subject }, request as Fields<Request>);
  }

  /** A call whose caller has no use for a refusal, which is thrown like a failure. */
  async demand<Request extends Message, Response extends Message>(
    contract: CallContract<Request, Response>,
    request: Fields<NoInfer<Request>>,
    options?: CallOptions,
  ): Promise<Response> {
    const answer = await this.call(contract, request, options);
    if (!(answer instanceof Refusal)) return answer;
    throw new CallFailed(`${contract.subject} was refused (${answer.code}): ${answer.message}`);
  }

  /**
   * An event without an outbox row, which is gone if JetStream loses it. Only for a service without
   * a database, whose source repeats itself. Others use `Transaction.emit`.
   */
  async publish<M extends Message>(
    contract: EventContract<M>,
    event: Fields<NoInfer<M>>,
  ): Promise<void> {
    const body = encode(contract.schema, event);
    await storeEvent(this.link.connection, { id: randomUUID(), subject: contract.subject, body });
  }

  /** Dropped without a word if NATS or the store is away. */
  signal<M extends Message>(
    accountKey: string,
    contract: SignalContract<M>,
    signal: Fields<NoInfer<M>>,
  ): void {
    const subject = subjectOfStore(accountKey, contract.subject);
    if (this.link.isUp) this.link.connection.publish(subject, encode(contract.schema, signal));
  }

  /**
   * Hears a store's next signal for it, or returns undefined when `until` aborts or NATS goes away.
   * It has subscribed by the time it returns its promise, so it is ahead of any later call.
   */
  async nextSignal<M extends Message>(
    accountKey: string,
    contract: SignalContract<M>,
    until: AbortSignal,
    isWanted: (signal: M) => boolean = () => true,
  ): Promise<M | undefined> {
    const subject = subjectOfStore(accountKey, contract.subject);
    if (until.aborted) return undefined;
    if (!this.link.isUp) throw new CallFailed(`${subject} cannot be heard: NATS is not connected`);

    const subscription = this.link.connection.subscribe(subject);
    const stop = (): void => subscription.unsubscribe();
    until.addEventListener('abort', stop);
    try {
      for await (const { data } of subscription) {
        const signal = fromBinary(contract.schema, data);
        if (isWanted(signal)) return signal;
      }
      return undefined;
    } finally {
      until.removeEventListener('abort', stop);
      stop();
    }
  }
}

function isNoResponders(error: unknown): boolean {
  return error instanceof NatsError && error.code === (ErrorCode.NoResponders as string);
}

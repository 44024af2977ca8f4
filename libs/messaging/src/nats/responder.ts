import { fromBinary, type Message } from '@bufbuild/protobuf';
import type { Msg, NatsConnection, Subscription } from 'nats';
import {
  type Answer,
  MAX_QUEUES_PER_AGENT,
  type CallContract,
  Refusal,
  type SignalContract,
} from '#libs/contracts';
import type { Log } from '#libs/runtime';
import { Activity, type Handover } from '#libs/telemetry';
import type { Handler } from '../handlers.js';
import { encodeAnswer, encodeFailure } from './codec.js';
import { handoverOf, toHeaders } from './handover.js';
import { InFlight } from './in-flight.js';
import { lastExchange } from './last-exchange.js';
import { callerOf, type StoreCaller, subjectOfAnyStore } from './store-subjects.js';

/** For each subject, in each replica. Past it, a quick refusal beats a queue of stale calls. */
export const MAX_CALLS_IN_FLIGHT = 512;

/** One store's share of them: a call for each of its queues, and one more that it has given up on. */
export const MAX_CALLS_PER_STORE = 2 * MAX_QUEUES_PER_AGENT;

/** The limit in a store's account too, but a 2.9 hub does not hold a leaf node to that. */
const MAX_STORE_CALL_BYTES = 65_536;

const TOO_LARGE = Refusal.tooLarge(
  'body_too_large',
  `The body is over ${MAX_STORE_CALL_BYTES} bytes.`,
);
const OVERLOADED = Refusal.unavailable('overloaded', 'The platform is busy. Try again shortly.');
const TOO_MANY = Refusal.tooMany(
  'too_many_calls',
  `A store may have ${MAX_CALLS_PER_STORE} calls of one kind under way at a time.`,
);
const UNREADABLE = Refusal.invalid(
  'invalid_request',
  'The request is not the protobuf message that this call takes.',
);

/** Serves one call or signal. The replicas of a service share the work as a queue group. */
export class Responder {
  private readonly inFlight = new InFlight();
  private readonly callsOfStore = new Map<string, number>();
  private subscription?: Subscription;

  constructor(
    private readonly service: string,
    private readonly contract: CallContract | SignalContract,
    private readonly handler: Handler,
    private readonly log: Log,
  ) {}

  start(nats: NatsConnection): void {
    const { kind, subject } = this.contract;
    this.subscription = nats.subscribe(
      kind === 'store-call' ? subjectOfAnyStore(subject) : subject,
      {
        queue: kind === 'signal' ? undefined : this.service,
        callback: (err, message) => {
          if (err) this.log.error({ err, subject }, 'A subscription failed');
          else this.receive(message);
        },
      },
    );
  }

  async stop(): Promise<void> {
    // Unsubscribing would drop the calls that are on their way, and leave their callers to time out.
    await lastExchange(this.subscription?.drain());
    await this.inFlight.untilIdle();
  }

  /** A refusal takes no place in flight, or a burst of them would crowd out the calls behind it. */
  private receive(message: Msg): void {
    const { contract } = this;
    if (contract.kind === 'signal') {
      this.inFlight.add(this.hear(contract, message));
      return;
    }
    const caller = contract.kind === 'store-call' ? callerOf(message.subject) : undefined;
    const request = this.checkRoom(caller) ?? readRequest(contract, message);
    if (request instanceof Refusal) this.reply(message, encodeAnswer(contract.response, request));
    else this.inFlight.add(this.serve(contract, message, request, caller));
  }

  private checkRoom(caller?: StoreCaller): Refusal | undefined {
    const calls = (caller && this.callsOfStore.get(caller.accountKey)) ?? 0;
    if (calls >= MAX_CALLS_PER_STORE) return TOO_MANY;
    return this.inFlight.size >= MAX_CALLS_IN_FLIGHT ? OVERLOADED : undefined;
  }

  private async hear(contract: SignalContract, message: Msg): Promise<void> {
    try {
      await this.handler(fromBinary(contract.schema, message.data));
    } catch (err) {
      this.log.warn({ err, subject: message.subject }, 'A signal was dropped');
    }
  }

  private async serve(
    contract: CallContract,
    message: Msg,
    request: Message,
    caller?: StoreCaller,
  ): Promise<void> {
    const { service, log } = this;
    // A store's headers are an outsider's word.
    const from = caller ? {} : handoverOf(message);
    const name = contract.subject;
    const activity = new Activity({ service, log, name, kind: 'request', quiet: true, from });
    // The call is a part of a sale if its caller's work is, and otherwise may only be a look.
    activity.quiet = activity.ids.orderNo === undefined;
    activity.learn(request);

    if (caller) this.countCall(caller, 1);
    await activity.run(async () => {
      const body = await this.answer(contract, request, caller, activity);
      this.reply(message, body, caller ? {} : { baggage: activity.handOver().baggage });
    });
    if (caller) this.countCall(caller, -1);
  }

  private async answer(
    contract: CallContract,
    request: Message,
    caller: StoreCaller | undefined,
    activity: Activity,
  ): Promise<Uint8Array> {
    try {
      const answer = (await this.handler(request, caller)) as Answer<Message>;
      if (answer instanceof Refusal) activity.refuse(answer.code);
      return encodeAnswer(contract.response, answer);
    } catch (err) {
      activity.fail(err);
      this.log.error({ err, subject: contract.subject, ...caller }, 'A call failed');
      // The cause stays in this log, since the caller may be a store.
      return encodeFailure(`${this.service} broke off; its log has the cause`);
    }
  }

  private countCall({ accountKey }: StoreCaller, change: 1 | -1): void {
    const calls = (this.callsOfStore.get(accountKey) ?? 0) + change;
    if (calls === 0) this.callsOfStore.delete(accountKey);
    else this.callsOfStore.set(accountKey, calls);
  }

  private reply(message: Msg, body: Uint8Array, handover: Handover = {}): void {
    try {
      message.respond(body, { headers: toHeaders(handover) });
    } catch (err) {
      this.log.warn({ err, subject: message.subject }, 'A reply was dropped');
    }
  }
}

/** Refused and not logged, so that a store cannot fill the log with errors. */
function readRequest(contract: CallContract, message: Msg): Message | Refusal {
  if (contract.kind === 'store-call' && message.data.length > MAX_STORE_CALL_BYTES)
    return TOO_LARGE;
  try {
    return fromBinary(contract.request, message.data);
  } catch {
    return UNREADABLE;
  }
}

import { fromBinary, type Message } from '@bufbuild/protobuf';
import type { Msg, NatsConnection, Subscription } from 'nats';
import { type Answer, type CallContract, Refusal, type SignalContract } from '#libs/contracts';
import type { Log } from '#libs/runtime';
import type { Handler } from '../handlers.js';
import { encodeAnswer, encodeFailure } from './codec.js';
import { InFlight } from './in-flight.js';
import { lastExchange } from './last-exchange.js';
import { callerOf, subjectOfAnyStore } from './store-subjects.js';

/** For each subject, in each replica. Past it, a quick refusal beats a queue of stale calls. */
export const MAX_CALLS_IN_FLIGHT = 512;

/** Serves one call or signal. The replicas of a service share the work as a queue group. */
export class Responder {
  private readonly inFlight = new InFlight();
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
          else this.inFlight.add(this.serve(message));
        },
      },
    );
  }

  async stop(): Promise<void> {
    // Unsubscribing would drop the calls that are on their way, and leave their callers to time out.
    await lastExchange(this.subscription?.drain());
    await this.inFlight.untilIdle();
  }

  private async serve(message: Msg): Promise<void> {
    const { contract } = this;
    try {
      if (contract.kind === 'signal') await this.handler(fromBinary(contract.schema, message.data));
      else message.respond(await this.answer(contract, message));
    } catch (err) {
      this.log.warn({ err, subject: message.subject }, 'A signal or a reply was dropped');
    }
  }

  private async answer(contract: CallContract, message: Msg): Promise<Uint8Array> {
    if (this.inFlight.size >= MAX_CALLS_IN_FLIGHT) {
      const busy = Refusal.unavailable('overloaded', 'The platform is busy. Try again shortly.');
      return encodeAnswer(contract.response, busy);
    }
    try {
      const request = fromBinary(contract.request, message.data);
      const caller = contract.kind === 'store-call' ? callerOf(message.subject) : undefined;
      const answer = (await this.handler(request, caller)) as Answer<Message>;
      return encodeAnswer(contract.response, answer);
    } catch (err) {
      this.log.error({ err, subject: message.subject }, 'A call failed');
      // The cause stays in this log, since the caller may be a store.
      return encodeFailure(`${this.service} broke off; its log has the cause`);
    }
  }
}

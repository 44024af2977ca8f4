import { Inject, Injectable, Optional } from '@nestjs/common';
import { type CustomTransportStrategy, type MessageHandler, Server } from '@nestjs/microservices';
import type { NatsConnection } from 'nats';
import { lastValueFrom } from 'rxjs';
import type { Contract, ServiceName } from '#libs/contracts';
import { Log, StatefulSettings } from '#libs/runtime';
import type { Handler } from './handlers.js';
import { Inbox } from './inbox/inbox.js';
import { InFlight } from './nats/in-flight.js';
import { lastExchange } from './nats/last-exchange.js';
import { Link } from './nats/link.js';
import { PullConsumer } from './nats/pull-consumer.js';
import { Responder } from './nats/responder.js';
import { SERVICE_NAME } from './service-name.js';

type Listener = PullConsumer | Responder;

/** The Nest transport: events on JetStream pull consumers, calls and signals on core NATS. */
@Injectable()
export class NatsTransport extends Server implements CustomTransportStrategy {
  override propagatesEventHandlerErrors = true;
  private makers: (() => Listener)[] = [];
  private listeners: Listener[] = [];
  private readonly stopping = new InFlight();

  constructor(
    @Inject(SERVICE_NAME) private readonly service: ServiceName,
    private readonly link: Link,
    private readonly log: Log,
    @Optional() private readonly inbox?: Inbox,
    @Optional() private readonly settings?: StatefulSettings,
  ) {
    super();
  }

  override addHandler(...args: Parameters<Server['addHandler']>): void {
    const subject = String(args[0]);
    // They would share one inbox row and one transaction, in an order that nobody chose.
    if (this.messageHandlers.has(subject)) {
      throw new Error(`${this.service} has two handlers for ${subject}`);
    }
    super.addHandler(...args);
  }

  listen(done: (error?: unknown) => void): void {
    try {
      this.makers = [...this.messageHandlers.values()].map((found) => this.makerFor(found));
    } catch (error) {
      done(error);
      return;
    }
    this.link.onConnect((nats) => {
      // The last connection may still be open, to a node that is leaving, and finishes what it has.
      const retired = this.listeners;
      this.listeners = this.makers.map((make) => make());
      for (const listener of this.listeners) listener.start(nats);
      this.retire(retired, lastExchange(nats.flush()));
    });
    done();
  }

  /** Takes no more messages, and waits for those that are being handled. */
  async close(): Promise<void> {
    this.makers = [];
    this.retire(this.listeners.splice(0));
    await this.stopping.untilIdle();
  }

  on(): never {
    throw new Error('This transport has no events of its own; see Link.onConnect');
  }

  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- Nest's signature
  unwrap<T = NatsConnection>(): T {
    return this.link.connection as T;
  }

  private retire(listeners: Listener[], after: Promise<void> = Promise.resolve()): void {
    for (const listener of listeners) this.stopping.add(after.then(() => listener.stop()));
  }

  private makerFor(found: MessageHandler): () => Listener {
    const { contract } = found.extras as { contract: Contract };
    // Nest turns a throw into a failing Observable, which a plain await would take for success.
    const handler: Handler = async (message, context) =>
      lastValueFrom(this.transformToObservable(await found(message, context)));

    const { service, inbox, settings, log } = this;
    if (contract.kind !== 'event') return () => new Responder(service, contract, handler, log);

    // The outbox resends a lost event only for the consumers that its contract names.
    if (!inbox || !settings || !contract.consumers.some((c) => c === service)) {
      throw new Error(`${service} is not a declared consumer of ${contract.subject}`);
    }
    inbox.register(contract, handler);
    return () => new PullConsumer(service, contract, inbox, settings, log);
  }
}

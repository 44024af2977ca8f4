import { randomUUID } from 'node:crypto';
import { fromBinary, type Message } from '@bufbuild/protobuf';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Test } from '@nestjs/testing';
import type { Answer, CallContract, EventContract, Fields } from '#libs/contracts';
import { createHttpAdapter } from '#libs/http';
import { Bus, Database, Link } from '#libs/messaging';
import { createLog, type Environment, loadSettings } from '#libs/runtime';
import {
  applicationOptions,
  launch,
  prepareDatabase,
  rootModule,
  type ServiceDefinition,
} from '#libs/service';
import { eventually } from '#test/eventually';
import { startHub } from '#test/nats';
import { createDatabase, createMigratedDatabase, type TestDatabase } from '#test/postgres';
import { encode } from '../../libs/messaging/src/nats/codec.js';
import { Responder } from '../../libs/messaging/src/nats/responder.js';
import { eventIdOf, storeEvent } from '../../libs/messaging/src/nats/envelope.js';
import { ensureStream } from '../../libs/messaging/src/nats/stream.js';

const LOG_LEVEL = process.env.TEST_LOG_LEVEL ?? 'silent';

/** For a test of what a sweep does not do, or that needs many passes. Too costly as the default. */
export const EAGER_SWEEPS = { SWEEP_INTERVAL_MS: '200' };

export interface RunningService {
  readonly app: NestFastifyApplication;
  /** Empty unless it was given a `PORT`. */
  readonly url: string;
  readonly database: Database;
  stop(): Promise<void>;
}

/** Real services on a real NATS hub and PostgreSQL, with the test playing their neighbours. */
export class TestBed {
  readonly bus: Bus;
  private readonly apps = new Set<NestFastifyApplication>();
  private readonly databases = new Map<string, Promise<TestDatabase>>();
  private readonly responders = new Map<string, Responder>();
  private readonly seen = new Map<string, { subject: string; body: Uint8Array }>();

  private constructor(
    readonly hub: Awaited<ReturnType<typeof startHub>>,
    readonly link: Link,
  ) {
    this.bus = new Bus(link);
    link.onConnect((nats) => {
      for (const responder of this.responders.values()) responder.start(nats);
      nats.subscribe('evt.>', {
        callback: (_error, message) => {
          this.seen.set(eventIdOf(message) ?? '', { subject: message.subject, body: message.data });
        },
      });
    });
  }

  static async create(): Promise<TestBed> {
    const hub = await startHub();
    const { url, credsFile } = hub;
    const link = new Link({ name: 'test', url, credsFile }, createLog('test', LOG_LEVEL));
    await link.onModuleInit();
    const bed = new TestBed(hub, link);
    await ensureStream(link.connection);
    return bed;
  }

  /** The settings that `start` gives a service. Asked before that, its schema is left empty. */
  async environmentOf(service: ServiceDefinition): Promise<Environment> {
    return {
      LOG_LEVEL,
      NATS_URL: this.hub.url,
      NATS_CREDS_FILE: this.hub.credsFile,
      DATABASE_URL: service.schema && (await this.databaseOf(service.name)).url,
      SECRETS_KEY: '5e'.repeat(32),
      EVENT_RETRY_MS: '20',
    };
  }

  /** Starting a service again gives a replica, or a restart, on the same database. */
  async start(service: ServiceDefinition, overrides: Environment = {}): Promise<RunningService> {
    if (service.schema && !this.databases.has(service.name)) {
      this.databases.set(service.name, createMigratedDatabase(service));
    }
    const environment = { ...(await this.environmentOf(service)), ...overrides };
    const settings = loadSettings(service.settings, environment);
    const log = createLog(service.name, settings.logLevel);
    await prepareDatabase(service, settings, log);
    const module = await Test.createTestingModule({
      imports: [rootModule(service, settings, log)],
    }).compile();
    const app = module.createNestApplication<NestFastifyApplication>(
      createHttpAdapter(settings.trustedProxies),
      applicationOptions(log),
    );
    this.apps.add(await launch(app, service));

    const link = app.get(Link);
    if (link.isUp) await link.connection.flush();
    return {
      app,
      url: settings.port === undefined ? '' : await app.getUrl(),
      get database() {
        return app.get(Database);
      },
      stop: async () => {
        if (this.apps.delete(app)) await app.close();
      },
    };
  }

  /** Answers a neighbour's call from now on, in place of any earlier answer. */
  async answer<Request extends Message, Response extends Message>(
    contract: CallContract<Request, Response>,
    handler: (request: Request) => Answer<Response> | Promise<Answer<Response>>,
  ): Promise<void> {
    await this.silence(contract);
    const log = createLog('test', LOG_LEVEL);
    const responder = new Responder('test', contract, async (m) => handler(m as Request), log);
    this.responders.set(contract.subject, responder);
    responder.start(this.link.connection);
    await this.link.connection.flush();
  }

  /** Leaves a call unanswered, as if its service were down. */
  async silence({ subject }: { subject: string }): Promise<void> {
    await this.responders.get(subject)?.stop();
    this.responders.delete(subject);
    await this.link.connection.flush();
  }

  /** Sends an event and returns its id. Passing an id again sends a duplicate. */
  async send<M extends Message>(
    contract: EventContract<M>,
    event: Fields<NoInfer<M>>,
    id: string = randomUUID(),
  ): Promise<string> {
    const envelope = { id, subject: contract.subject, body: encode(contract.schema, event) };
    await storeEvent(this.link.connection, envelope, Math.random());
    return id;
  }

  /** Sends an event and waits until the service has handled it and sent what it emitted. */
  async deliver<M extends Message>(
    service: RunningService,
    contract: EventContract<M>,
    event: Fields<NoInfer<M>>,
  ): Promise<void> {
    const id = await this.send(contract, event);
    const { database } = service;
    await eventually(async () => {
      expect(await database.query('SELECT FROM inbox WHERE event_id = $1', [id])).toHaveLength(1);
      expect(await database.query(`SELECT FROM outbox WHERE sends = 0`)).toEqual([]);
    });
    expect(await database.query('SELECT error FROM dead_letter WHERE event_id = $1', [id])).toEqual(
      [],
    );
    await this.link.connection.flush();
  }

  /** The events of one kind that have crossed the hub, each once. */
  events<M extends Message>(contract: EventContract<M>, filter: Partial<M> = {}): M[] {
    return [...this.seen.values()]
      .filter(({ subject }) => subject === contract.subject)
      .map(({ body }) => fromBinary(contract.schema, body))
      .filter((event) => Object.entries(filter).every(([k, v]) => event[k as keyof M] === v));
  }

  async close(): Promise<void> {
    await Promise.all([...this.apps].map((app) => app.close()));
    await this.link.onApplicationShutdown();
    await this.hub.stop();
    for (const database of this.databases.values()) await (await database).drop();
  }

  private databaseOf(service: string): Promise<TestDatabase> {
    const database = this.databases.get(service) ?? createDatabase(service);
    this.databases.set(service, database);
    return database;
  }
}

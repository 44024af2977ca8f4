import { readFile } from 'node:fs/promises';
import type { OnApplicationShutdown, OnModuleInit } from '@nestjs/common';
import { connect, credsAuthenticator, type NatsConnection } from 'nats';
import { type Log, pause } from '#libs/runtime';
import { lastExchange } from './last-exchange.js';

export interface LinkOptions {
  readonly name: string;
  readonly url: string;
  readonly credsFile?: string;
}

const REDIAL_MS = 250;

/**
 * A process's connection to NATS. It dials by itself instead of letting the client reconnect: the
 * client buffers requests while it is away and delivers them late, gives up for good after a failed
 * login, and takes half a minute to notice a consumer that the server has lost.
 */
export class Link implements OnModuleInit, OnApplicationShutdown {
  private nats?: NatsConnection;
  private readonly listeners: ((nats: NatsConnection) => void)[] = [];
  private readonly closing = new AbortController();
  private redialling?: Promise<void>;
  private outageLogged = false;

  constructor(
    private readonly options: LinkOptions,
    private readonly log: Log,
  ) {}

  get isUp(): boolean {
    return this.nats?.isClosed() === false;
  }

  /** Throws at once while NATS is down. */
  get connection(): NatsConnection {
    if (!this.nats || !this.isUp) throw new Error('NATS is not connected');
    return this.nats;
  }

  /** Calls the listener with the present connection and with each later one. */
  onConnect(listener: (nats: NatsConnection) => void): void {
    this.listeners.push(listener);
    if (this.isUp) listener(this.connection);
  }

  /** Succeeds even if NATS is down, so that a service can still answer HTTP. */
  async onModuleInit(): Promise<void> {
    await this.dial();
    this.redialling = this.redial();
  }

  async onApplicationShutdown(): Promise<void> {
    this.closing.abort();
    // Sends the last replies and acknowledgements.
    await lastExchange(this.nats?.flush());
    await this.nats?.close();
    await this.redialling;
  }

  private async redial(): Promise<void> {
    for (;;) {
      const cause = await this.nats?.closed();
      if (this.closing.signal.aborted) return;
      this.logOutage(cause);
      await pause(REDIAL_MS * (1 + Math.random()), this.closing.signal);
      await this.dial();
    }
  }

  private async dial(): Promise<void> {
    const { name, url, credsFile } = this.options;
    try {
      this.nats = await connect({
        name,
        servers: url,
        authenticator: credsFile ? credsAuthenticator(await readFile(credsFile)) : undefined,
        // So that a service's NATS permissions can keep it from the replies to others.
        inboxPrefix: `_INBOX.${name}`,
        reconnect: false,
        timeout: 3_000,
        pingInterval: 5_000,
        noAsyncTraces: true,
      });
    } catch (error) {
      this.logOutage(error);
      return;
    }
    if (this.closing.signal.aborted) return this.nats.close();

    this.outageLogged = false;
    this.log.info('Connected to NATS');
    for (const listener of this.listeners) listener(this.nats);
  }

  private logOutage(err: unknown): void {
    if (!this.outageLogged) this.log.warn({ err }, 'NATS is not connected; dialling until it is');
    this.outageLogged = true;
  }
}

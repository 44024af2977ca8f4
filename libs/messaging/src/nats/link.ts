import { readFile } from 'node:fs/promises';
import type { OnApplicationShutdown, OnModuleInit } from '@nestjs/common';
import { connect, Events, type NatsConnection } from 'nats';
import { authenticatorOf } from '#libs/nkeys';
import { InvalidSettings, type Log, messageOf, pause, urlsOf } from '#libs/runtime';
import { lastExchange } from './last-exchange.js';
import { blameCredentials } from './refused-login.js';
import { wantReplicas } from './stream.js';

export interface LinkOptions {
  readonly name: string;
  /** One URL, or a cluster's with commas between them. They are tried in a random order. */
  readonly url: string;
  readonly credsFile?: string;
  readonly streamReplicas?: number;
  /** Whether a login that is refused at the start is fatal. One refused later never is. */
  readonly needsLogin?: boolean;
}

const REDIAL_MS = 250;

/**
 * A process's connection to NATS. It dials by itself instead of letting the client reconnect: the
 * client buffers requests while it is away and delivers them late, gives up for good after a failed
 * login, and takes half a minute to notice a consumer that the server has lost.
 *
 * When its node announces that it is leaving (lame-duck mode), it dials another at once. The old
 * connection stays open for the answers that are still due on it, until that node closes it.
 */
export class Link implements OnModuleInit, OnApplicationShutdown {
  private nats?: NatsConnection;
  private previous?: NatsConnection;
  /** Resolves, with the cause, when the connection has closed or its node is leaving. */
  private ending?: Promise<unknown>;
  private readonly listeners: ((nats: NatsConnection) => void)[] = [];
  private readonly closing = new AbortController();
  private redialling?: Promise<void>;
  private outage?: string;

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
    const { needsLogin, streamReplicas = 1 } = this.options;
    const failure = await this.dial();
    if (needsLogin) blameCredentials('NATS_CREDS_FILE', failure);
    if (streamReplicas > 1 && this.isUp && !this.connection.info?.cluster) {
      throw new InvalidSettings('NATS_STREAM_REPLICAS must be 1, since NATS is not a cluster');
    }
    if (failure) this.logOutage(failure);
    this.redialling = this.redial();
  }

  async onApplicationShutdown(): Promise<void> {
    this.closing.abort();
    // Sends the last replies and acknowledgements.
    for (const nats of [this.previous, this.nats]) {
      await lastExchange(nats?.flush());
      await nats?.close();
    }
    await this.redialling;
  }

  private async redial(): Promise<void> {
    for (;;) {
      const cause = await this.ending;
      if (this.closing.signal.aborted) return;
      if (!this.isUp && this.outage === undefined) this.logOutage(cause);
      await pause(REDIAL_MS * (1 + Math.random()), this.closing.signal);
      const failure = await this.dial();
      if (failure && !this.isUp) this.logOutage(failure);
    }
  }

  /** Returns the cause if it fails. */
  private async dial(): Promise<unknown> {
    const { name, url, credsFile, streamReplicas = 1 } = this.options;
    let nats;
    try {
      nats = await connect({
        name,
        servers: urlsOf(url),
        authenticator: credsFile ? authenticatorOf(await readFile(credsFile)) : undefined,
        // So that a service's NATS permissions can keep it from the replies to others.
        inboxPrefix: `_INBOX.${name}`,
        reconnect: false,
        timeout: 5_000,
        pingInterval: 5_000,
        noAsyncTraces: true,
      });
    } catch (error) {
      return error;
    }
    if (this.closing.signal.aborted) return nats.close();

    wantReplicas(nats, streamReplicas);
    void this.previous?.close();
    this.previous = this.nats;
    this.nats = nats;
    this.ending = Promise.race([nats.closed(), this.untilLeaving(nats)]);
    this.outage = undefined;
    this.log.info({ node: nats.info?.server_name }, 'Connected to NATS');
    for (const listener of this.listeners) listener(nats);
    return undefined;
  }

  /** Meanwhile it logs what the node refuses, which a sender would see only as silence. */
  private async untilLeaving(nats: NatsConnection): Promise<unknown> {
    for await (const { type, permissionContext: refused } of nats.status()) {
      if (type === Events.LDM) return new Error('The NATS node is shutting down');
      if (refused) this.log.error(refused, 'The user in NATS_CREDS_FILE lacks a permission');
    }
    return nats.closed();
  }

  /** Each new cause is logged, so that a refused login does not hide behind the outage before it. */
  private logOutage(err: unknown): void {
    if (messageOf(err) !== this.outage) {
      this.log.warn({ err }, 'NATS is not connected; dialling until it is');
    }
    this.outage = messageOf(err);
  }
}

import {
  Injectable,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import { ErrorWithReasonCode } from 'mqtt';
import { Subject } from 'rxjs';
import { Refusal } from '#libs/contracts';
import { InvalidSettings, Log, messageOf, pause } from '#libs/runtime';
import { BridgeSettings } from '../config.js';
import { readAuthorities } from './authorities.js';
import { Session } from './session.js';

const REDIAL_MS = 250;

/** MQTT 5's "bad user name or password" and "not authorized". */
const REFUSED_LOGIN = [134, 135];

/** Keeps a session with the broker, dialling for as long as it takes. */
@Injectable()
export class Broker implements OnApplicationBootstrap, OnApplicationShutdown {
  readonly uplinks = new Subject<{ topic: string; payload: Buffer }>();
  /** Fires when a new session starts to deliver uplinks. */
  readonly opened = new Subject<void>();
  private readonly authorities?: string;
  private session?: Session;
  /** Why there is no open session. */
  private outage?: string;
  private readonly closing = new AbortController();
  private redialling?: Promise<void>;

  constructor(
    private readonly settings: BridgeSettings,
    private readonly log: Log,
  ) {
    this.authorities = readAuthorities(settings);
  }

  get isUp(): boolean {
    return this.session !== undefined && this.outage === undefined;
  }

  /** Runs work on the open session. Without one it is refused, never kept for later. */
  async use<T>(work: (session: Session) => Promise<T>): Promise<T | Refusal> {
    if (this.session && this.isUp) {
      try {
        return await work(this.session);
      } catch (err) {
        this.log.warn({ err }, 'A request to the broker failed');
        const message = `A request to the MQTT broker failed: ${messageOf(err)}.`;
        return Refusal.unavailable('broker_failed', message);
      }
    }
    return Refusal.unavailable('broker_unavailable', 'The MQTT broker is not connected.');
  }

  /** Succeeds even if the broker is down, but not if it refuses the login. */
  async onApplicationBootstrap(): Promise<void> {
    const cause = await this.dial();
    if (cause instanceof ErrorWithReasonCode && REFUSED_LOGIN.includes(cause.code)) {
      const message = 'MQTT_USERNAME and MQTT_PASSWORD must be a login that the broker accepts';
      throw new InvalidSettings(message, { cause });
    }
    this.redialling = this.redial();
  }

  async onApplicationShutdown(): Promise<void> {
    this.closing.abort();
    this.session?.close(new Error('The bridge is stopping'));
    await this.redialling;
  }

  private async redial(): Promise<void> {
    while (!this.isClosing()) {
      const cause = await this.session?.closed;
      if (this.outage === undefined) this.noteOutage(cause);
      await pause(REDIAL_MS * (1 + Math.random()), this.closing.signal);
      if (!this.isClosing()) await this.dial();
    }
  }

  /** Returns the cause if it fails. */
  private async dial(): Promise<unknown> {
    const session = new Session(this.settings, this.authorities, (topic, payload) => {
      this.uplinks.next({ topic, payload });
    });
    this.session = session;
    try {
      await session.open();
    } catch (cause) {
      session.close(new Error('The session did not open', { cause }));
      this.noteOutage(cause);
      return cause;
    }
    this.outage = undefined;
    this.opened.next();
    this.log.info('Connected to the MQTT broker');
    return undefined;
  }

  private noteOutage(err: unknown): void {
    if (messageOf(err) !== this.outage && !this.isClosing()) {
      this.log.warn({ err }, 'The MQTT broker is not connected; dialling until it is');
    }
    this.outage = messageOf(err);
  }

  private isClosing(): boolean {
    return this.closing.signal.aborted;
  }
}

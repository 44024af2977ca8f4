import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { MqttClient } from 'mqtt';
import { downlinkOf } from '../../../services/mqtt-bridge/src/broker/topics.js';
import { logLine } from '../commands/board-log.js';
import type { Payout, PowerSwitch } from './power.js';
import type { Relay } from './relay.js';
import { type Fields, type Heard, inspect } from './up-messages.js';

const POLL_MS = 10;
const MAX_MESSAGES = 10_000;

/** The board broke the protocol. */
export class Failed extends Error {}
/** The check could not be made, which says nothing about the board. */
export class NotRun extends Error {}

export interface Command extends Fields {
  t: string;
  id: string;
}

interface BenchOptions {
  imei: string;
  connectSeconds: number;
  answerSeconds: number;
  verbose: boolean;
  power?: PowerSwitch;
  brokerLog: string;
  interruption: AbortSignal;
}

/** Plays the platform to one board, and keeps all that the board says. */
export class Bench {
  readonly heard: Heard[] = [];
  /** Ids whose receipts are left unacknowledged. */
  readonly withheld = new Set<string>();
  /** Why no further check can be made. */
  abandoned?: string;
  private readonly ownIds = new Set<unknown>();

  constructor(
    private readonly client: MqttClient,
    readonly relay: Relay,
    readonly options: BenchOptions,
  ) {
    client.on('message', (_topic, payload, packet) => {
      if (this.heard.length >= MAX_MESSAGES) {
        this.abandon(`The board sent over ${MAX_MESSAGES} messages.`);
        return;
      }
      if (options.verbose) logLine('board', payload.toString('utf8', 0, 255));
      const message = inspect(payload, packet, options.imei);
      this.heard.push(message);
      // Any other receipt is owed to a real platform, which would never get it after an ack.
      const { t, id } = message.fields;
      if (t === 'receipt' && this.ownIds.has(id) && !this.withheld.has(String(id))) {
        this.send({ t: 'ack', id }).catch(() => this.abandon('The broker has gone.'));
      }
    });
  }

  abandon(reason: string): void {
    this.abandoned ??= reason;
  }

  latest(t: string): Fields {
    return this.heard.findLast(({ fields }) => fields.t === t)?.fields ?? {};
  }

  receipts(id: string, from = 0): Heard[] {
    return this.heard
      .slice(from)
      .filter(({ fields }) => fields.t === 'receipt' && fields.id === id);
  }

  /** A command with a new id, for the board's journal. */
  command(t: string, fields: Fields = {}): Command {
    const id = randomUUID();
    this.ownIds.add(id);
    return { t, id, journal: this.latest('hello').journal, ...fields };
  }

  async send(message: Fields | string, retain = false): Promise<void> {
    const text = typeof message === 'string' ? message : JSON.stringify(message);
    if (this.options.verbose) logLine('check', text);
    await this.client.publishAsync(downlinkOf(this.options.imei), text, { qos: 1, retain });
  }

  /** Sends a command and returns its next receipt. */
  async ask(command: Command): Promise<Fields> {
    const from = this.heard.length;
    await this.send(command);
    const receipt = await this.expect(
      `receipt for ${command.t}`,
      () => this.receipts(command.id, from)[0],
    );
    return receipt.fields;
  }

  /** Waits until the board has read what was sent so far, or has had the time to. */
  async catchUp(): Promise<Command> {
    const marker = this.command('cancel');
    await this.send(marker);
    await this.watch(() => this.receipts(marker.id)[0], this.options.answerSeconds);
    return marker;
  }

  /** Waits for a new connection, and returns its first status. */
  async greeting(from: number): Promise<Fields> {
    const { connectSeconds } = this.options;
    const hello = await this.watch(() => this.find('hello', from), connectSeconds);
    if (!hello) {
      const reason = `No hello came within ${connectSeconds} s.`;
      this.abandon(reason);
      throw new Failed(reason);
    }
    const status = await this.expect('status after hello', () =>
      this.find('status', this.heard.indexOf(hello)),
    );
    return status.fields;
  }

  /** Breaks the link, and returns the board's first status once it is back. */
  reconnect(whileAway?: () => Promise<unknown>): Promise<Fields> {
    return this.interrupt(async () => {
      this.relay.cut();
      try {
        await whileAway?.();
      } finally {
        this.relay.mend();
      }
    });
  }

  /** Returns the board's first status once the power is back. */
  cutPower(payout?: Payout): Promise<Fields> {
    return this.interrupt(async () => this.options.power?.cycle(payout));
  }

  /** The protocol has no way to ask for a status, but every new connection brings one. */
  async coinsOut(): Promise<number> {
    const { out } = await this.reconnect();
    if (typeof out !== 'number') throw new NotRun('status has no count in out.');
    return out;
  }

  find(t: string, from: number): Heard | undefined {
    return this.heard.slice(from).find(({ fields }) => fields.t === t);
  }

  async expect<T>(what: string, look: () => T | undefined): Promise<T> {
    const found = await this.watch(look, this.options.answerSeconds);
    if (found !== undefined) return found;
    throw new Failed(`No ${what} came within ${this.options.answerSeconds} s.`);
  }

  /** What `look` finds within the time, if anything. */
  async watch<T>(look: () => T | undefined, seconds: number): Promise<T | undefined> {
    const deadlineMs = performance.now() + seconds * 1_000;
    for (;;) {
      if (this.abandoned) throw new Failed(this.abandoned);
      const found = look();
      if (found !== undefined || performance.now() > deadlineMs) return found;
      await sleep(POLL_MS, undefined, { signal: this.options.interruption });
    }
  }

  private async interrupt(outage: () => Promise<void>): Promise<Fields> {
    const { id } = await this.catchUp();
    const from = this.heard.length;
    await outage();
    const status = await this.greeting(from);
    // The marker's ack may have been lost. Sent only when the board repeats its receipt, it would
    // fall among a later check's results, and push one of them out of a correct board's record.
    await this.send({ t: 'ack', id });
    return status;
  }
}

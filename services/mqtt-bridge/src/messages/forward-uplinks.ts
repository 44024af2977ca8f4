import { Injectable, type OnModuleInit } from '@nestjs/common';
import { BoardMessageReceived, MAX_BOARD_MESSAGE_BYTES, toTimestamp } from '#libs/contracts';
import { Bus, Link } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { type Counter, Metrics } from '#libs/telemetry';
import { Broker } from '../broker/broker.js';
import { senderOf } from '../broker/topics.js';
import { FloodGate } from './flood-gate.js';

/**
 * Bounds memory while NATS is slow. A board that reconnects brings a will, a hello and a status,
 * and one whose last two are dropped stays offline for a minute, so a whole fleet's must fit.
 */
const MAX_IN_FLIGHT = 30_000;

/** Nothing waits and nothing is retried: boards repeat what matters until it is acknowledged. */
@Injectable()
export class ForwardUplinks implements OnModuleInit {
  /** When the way from the broker to NATS was last made whole. */
  listeningSince = new Date();
  private readonly lastReceivedMs = new Map<string, number>();
  private readonly publishes: Counter<'result'>;
  private inFlight = 0;

  constructor(
    private readonly broker: Broker,
    private readonly gate: FloodGate,
    private readonly link: Link,
    private readonly bus: Bus,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.publishes = metrics.counter(
      {
        name: 'scanvend_uplink_publishes_total',
        help: "Sends of a board's message to JetStream.",
        labelNames: ['result'],
      },
      [{ result: 'ok' }, { result: 'failed' }],
    );
  }

  onModuleInit(): void {
    const reconnected = (): void => {
      this.listeningSince = new Date();
    };
    this.link.onConnect(reconnected);
    this.broker.opened.subscribe(reconnected);
    this.broker.uplinks.subscribe(({ topic, payload }) => void this.forward(topic, payload));
  }

  private async forward(topic: string, payload: Buffer): Promise<void> {
    const imei = senderOf(topic);
    if (imei !== undefined && !this.gate.admits(imei)) return;
    if (imei === undefined || payload.length > MAX_BOARD_MESSAGE_BYTES) {
      this.log.warn({ imei, bytes: payload.length }, 'Dropped an oversized or stray message');
      return;
    }
    // Failures and outages are logged where they happen; a line for each message would bury that.
    if (!this.link.isUp) return;
    if (this.inFlight >= MAX_IN_FLIGHT) {
      this.publishes.inc({ result: 'failed' });
      return;
    }

    const receivedAt = toTimestamp(this.stamp(imei));
    this.inFlight += 1;
    try {
      await this.bus.publish(BoardMessageReceived, { imei, payload, receivedAt });
      this.publishes.inc({ result: 'ok' });
    } catch (err) {
      this.publishes.inc({ result: 'failed' });
      this.log.warn({ err, imei }, 'A message from a board was lost');
    } finally {
      this.inFlight -= 1;
    }
  }

  /** Two messages of one board can arrive in the same millisecond, and the later one must win. */
  private stamp(imei: string): Date {
    const receivedMs = Math.max(Date.now(), (this.lastReceivedMs.get(imei) ?? 0) + 1);
    this.lastReceivedMs.set(imei, receivedMs);
    return new Date(receivedMs);
  }
}

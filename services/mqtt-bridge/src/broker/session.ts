import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { connect, type MqttClient } from 'mqtt';
import type { BridgeSettings } from '../config.js';
import { EVERY_UPLINK, SECURITY_REPLIES, SECURITY_REQUESTS } from './topics.js';

const KEEPALIVE_SECONDS = 10;
const NO_MATCHING_SUBSCRIBERS = 16;
const SKIP_RETAINED = 2;

/** The broker would otherwise keep messages for a board that wrongly asks for a lasting session. */
const MESSAGE_EXPIRES_SECONDS = 10;

/**
 * The broker discards anything larger, which would otherwise hold up every board's messages on this
 * connection. It leaves room for dynamic security's replies.
 */
const MAX_PACKET_BYTES = 4_096;

export interface SecurityReply {
  readonly correlationData?: string;
  readonly error?: string;
  readonly data?: unknown;
}

/**
 * One connection to the broker. It never reconnects: the MQTT client would send again what was
 * unacknowledged, and so deliver a command after the platform had given up on it.
 */
export class Session {
  /** Resolves with the cause. */
  readonly closed: Promise<Error>;
  private readonly client: MqttClient;
  private readonly timeoutMs: number;
  private readonly waiting = new Set<(cause: Error) => void>();
  private readonly securityCalls = new Map<string, (replies: SecurityReply[]) => void>();
  private readonly unheardIds = new Set<number | undefined>();
  private cause?: Error;
  private connectedAtMs = 0;

  constructor(
    settings: BridgeSettings,
    authorities: string | undefined,
    onUplink: (topic: string, payload: Buffer) => void,
  ) {
    this.timeoutMs = settings.mqttTimeoutMs;
    this.client = connect(settings.mqttUrl, {
      protocolVersion: 5,
      clientId: `mqtt-bridge-${randomUUID()}`,
      username: settings.mqttUsername,
      password: settings.mqttPassword,
      ca: authorities,
      clean: true,
      keepalive: KEEPALIVE_SECONDS,
      reconnectPeriod: 0,
      properties: { maximumPacketSize: MAX_PACKET_BYTES },
    });
    // Nagle's algorithm would add some 40 ms to a payout.
    (this.client.stream as Socket).setNoDelay(true);
    this.closed = new Promise((resolve) => this.waiting.add(resolve));

    this.client.on('error', (error) => this.close(error));
    this.client.on('close', () => this.close(new Error('The broker closed the connection')));
    this.client.on('message', (topic, payload) => {
      if (topic === SECURITY_REPLIES) this.takeSecurityReplies(payload);
      else onUplink(topic, payload);
    });
    // The publish callback is not told the reason code of a success.
    this.client.on('packetreceive', (packet) => {
      if (packet.cmd === 'puback' && packet.reasonCode === NO_MATCHING_SUBSCRIBERS) {
        this.unheardIds.add(packet.messageId);
      }
    });
  }

  get ageMs(): number {
    return performance.now() - this.connectedAtMs;
  }

  /**
   * Each replica takes every uplink. A shared subscription would split one board's messages among
   * replicas, losing their order, and would go on feeding a replica that has hung.
   */
  async open(): Promise<void> {
    await this.inTime(() => new Promise((resolve) => this.client.once('connect', resolve)));
    this.connectedAtMs = performance.now();
    // Mosquitto leaves the header out of its count, and the client would hang up over those bytes.
    delete this.client.options.properties?.maximumPacketSize;
    // QoS 1 adds nothing to a session that is never resumed. It would let the broker send only 20
    // messages ahead, so that one board's flood overflowed the queue that all boards share.
    const topics = [EVERY_UPLINK, SECURITY_REPLIES];
    await this.inTime(() => this.client.subscribeAsync(topics, { qos: 0, rh: SKIP_RETAINED }));
  }

  /** Resolves once the broker has the message, with whether its topic had a subscriber. */
  async publish(topic: string, payload: Buffer | string): Promise<boolean> {
    const properties = { messageExpiryInterval: MESSAGE_EXPIRES_SECONDS };
    const packet = await this.inTime(() =>
      this.client.publishAsync(topic, payload, { qos: 1, retain: false, properties }),
    );
    return !this.unheardIds.delete(packet?.messageId);
  }

  /** Runs dynamic security commands, with no others between them, and gives a reply for each. */
  async administer(...commands: object[]): Promise<SecurityReply[]> {
    const correlationData = randomUUID();
    const replied = new Promise<SecurityReply[]>((resolve) => {
      this.securityCalls.set(correlationData, resolve);
    });
    try {
      const request = { commands: commands.map((command) => ({ ...command, correlationData })) };
      await this.publish(SECURITY_REQUESTS, JSON.stringify(request));
      return await this.inTime(() => replied);
    } finally {
      this.securityCalls.delete(correlationData);
    }
  }

  close(cause: Error): void {
    if (this.cause) return;
    this.cause = cause;
    for (const fail of this.waiting) fail(cause);
    this.client.end(true);
  }

  /** Every administrator of the broker gets every reply, so most may be for someone else. */
  private takeSecurityReplies(payload: Buffer): void {
    try {
      const { responses } = JSON.parse(payload.toString()) as { responses: SecurityReply[] };
      this.securityCalls.get(responses[0]?.correlationData ?? '')?.(responses);
    } catch (cause) {
      this.close(new Error('The broker sent an unreadable dynamic security reply', { cause }));
    }
  }

  /** A broker that does not answer costs the connection, so that nothing queues up behind it. */
  private inTime<T>(start: () => Promise<T>): Promise<T> {
    if (this.cause) return Promise.reject(this.cause);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.close(new Error(`The broker did not answer within ${this.timeoutMs} ms`));
      }, this.timeoutMs).unref();
      this.waiting.add(reject);
      void start()
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
          this.waiting.delete(reject);
        });
    });
  }
}

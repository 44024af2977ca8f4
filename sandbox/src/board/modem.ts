import type { Socket } from 'node:net';
import { connect, type MqttClient } from 'mqtt';

const KEEPALIVE_SECONDS = 30;
const CONNECT_TIMEOUT_MS = 5000;
const REDIAL_MS = 500;

export interface BoardLogin {
  imei: string;
  secret: string;
  mqttUrl: string;
  /** The certificates to trust for `mqtts://`, in PEM, in place of Node's own. */
  ca?: string;
}

interface Listener {
  onSubscribed(): void;
  onMessage(payload: Buffer): void;
  onHangUp(cause: Error): void;
}

/** A board's MQTT link. It dials until it is switched off, whatever the broker answers. */
export class Modem {
  connected = false;
  /** Why the last attempt to connect failed, until one succeeds. */
  lastError?: string;
  private client?: MqttClient;
  private redial?: NodeJS.Timeout;

  constructor(
    private readonly login: BoardLogin,
    private readonly listener: Listener,
  ) {
    this.dial();
  }

  /** Dropped while there is no link: whatever matters is said again after the next hello. */
  publish(message: object): void {
    if (!this.connected) return;
    this.client?.publish(`dev/${this.login.imei}/up`, JSON.stringify(message), { qos: 1 });
  }

  /** Cuts the link with no DISCONNECT, as a power cut does, so the broker sends the will. */
  switchOff(): void {
    clearTimeout(this.redial);
    const { client } = this;
    this.client = undefined;
    this.connected = false;
    client?.end(true);
  }

  // A new client for every connection, so that nothing queued on the last one precedes the hello.
  private dial(): void {
    const { imei, secret, mqttUrl, ca } = this.login;
    const client = connect(mqttUrl, {
      protocolVersion: 4,
      clientId: imei,
      username: imei,
      password: secret,
      ca,
      clean: true,
      keepalive: KEEPALIVE_SECONDS,
      connectTimeout: CONNECT_TIMEOUT_MS,
      reconnectPeriod: 0,
      will: { topic: `dev/${imei}/up`, payload: '{"t":"offline"}', qos: 1, retain: false },
    });
    this.client = client;
    (client.stream as Socket).setNoDelay(true);

    const hangUp = (error = new Error('The connection was closed')): void => {
      if (this.client !== client) return;
      this.lastError = error.message;
      this.switchOff();
      this.redial = setTimeout(() => this.dial(), REDIAL_MS);
      this.listener.onHangUp(error);
    };
    client.on('error', hangUp);
    client.on('close', () => hangUp());
    client.on('connect', () => {
      client.subscribe(`dev/${imei}/down`, { qos: 1 }, (error) => {
        if (error || this.client !== client) {
          hangUp(error ?? undefined);
          return;
        }
        this.connected = true;
        this.lastError = undefined;
        this.listener.onSubscribed();
      });
    });
    client.on('message', (_topic, payload, { retain }) => {
      // A retained command could be of any age.
      if (!retain && this.client === client) this.listener.onMessage(payload);
    });
  }
}

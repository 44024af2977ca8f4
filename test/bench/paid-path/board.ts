import { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import mqtt, { type MqttClient } from 'mqtt';

const JOURNAL = 'bench';
const REPEAT_RECEIPT_MS = 3_000;
const STATUS_MS = 60_000;

export interface BoardLogin {
  readonly url: string;
  readonly imei: string;
  readonly username: string;
  readonly secret: string;
  /** `dev` for ScanVend. Each peer has its own, so that none hears another's sales. */
  readonly topicRoot: string;
}

/**
 * Speaks docs/board-protocol.md, and pays out in no time. The sandbox's board writes its flash to
 * disk, which would be timed along with the platform.
 */
export class Board extends EventEmitter<{ payout: []; acknowledged: [] }> {
  readonly imei: string;
  /** By command id. */
  private readonly receipts = new Map<string, object>();
  /** How many orders have been paid for it. The driver counts them. */
  paidFor = 0;
  payouts = 0;
  coinsOut = 0;
  greetings = 0;
  private readonly unacknowledged = new Map<string, NodeJS.Timeout>();
  private readonly client: MqttClient;
  private readonly up: string;
  private readonly heartbeat = setInterval(() => this.sendStatus(), STATUS_MS);

  constructor({ url, imei, username, secret, topicRoot }: BoardLogin) {
    super();
    this.imei = imei;
    this.up = `${topicRoot}/${imei}/up`;
    this.client = mqtt.connect(url, {
      clientId: username,
      username,
      password: secret,
      protocolVersion: 4,
      reconnectPeriod: 2_000,
      resubscribe: false,
      will: { topic: this.up, payload: Buffer.from('{"t":"offline"}'), qos: 1, retain: false },
    });
    // It dials again, and whoever waits for it gives up in time.
    this.client.on('error', () => undefined);
    this.client.on('message', (_topic, payload) => this.receive(JSON.parse(String(payload))));
    this.client.on('connect', () => {
      (this.client.stream as Socket).setNoDelay();
      this.client.subscribe(`${topicRoot}/${imei}/down`, { qos: 1 }, (error) => {
        if (!error) this.greet();
      });
    });
  }

  /** As a broken link does: the broker publishes the will, and the board dials again in 2 s. */
  dropLink() {
    this.client.stream.destroy();
  }

  async close() {
    for (const timer of [this.heartbeat, ...this.unacknowledged.values()]) clearInterval(timer);
    await this.client.endAsync(true);
  }

  private greet() {
    this.send({ t: 'hello', v: 1, journal: JOURNAL, model: 'Bench', fw: '1' });
    this.sendStatus();
    for (const id of this.unacknowledged.keys()) this.send(this.receipts.get(id)!);
    this.greetings += 1;
  }

  private receive({ t, id, n }: { t: string; id: string; n: number }) {
    if (t === 'ack') {
      clearInterval(this.unacknowledged.get(id));
      if (this.unacknowledged.delete(id)) this.emit('acknowledged');
    } else if (t === 'dispense' || t === 'cancel') {
      const stored = this.receipts.get(id);
      if (stored) this.send(stored);
      else if (t === 'cancel') this.finish(id, 'cancelled', 0);
      else this.payOut(id, n);
    }
  }

  private payOut(id: string, coins: number) {
    this.payouts += 1;
    this.coinsOut += coins;
    this.emit('payout');
    this.finish(id, 'ok', coins);
    this.sendStatus();
  }

  private finish(id: string, code: string, n: number) {
    const receipt = { t: 'receipt', id, imei: this.imei, code, n };
    this.receipts.set(id, receipt);
    this.unacknowledged.set(
      id,
      setInterval(() => this.send(receipt), REPEAT_RECEIPT_MS),
    );
    this.send(receipt);
  }

  private sendStatus() {
    this.send({ t: 'status', journal: JOURNAL, state: 'ready', out: this.coinsOut, cash: 0 });
  }

  private send(message: object) {
    if (this.client.connected) this.client.publish(this.up, JSON.stringify(message), { qos: 1 });
  }
}

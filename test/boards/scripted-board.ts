import { connectAsync, type IClientOptions, type MqttClient } from 'mqtt';
import { eventually } from '#test/eventually';

export interface Login {
  imei: string;
  secret: string;
  mqttUrl: string;
}

export interface Down {
  t: string;
  id: string;
  n?: number;
  journal?: string;
}

/** A board that says only what the test tells it to. */
export class ScriptedBoard {
  private readonly inbox: Down[] = [];

  private constructor(
    readonly imei: string,
    readonly client: MqttClient,
  ) {
    client.on('message', (_topic, payload) => this.inbox.push(JSON.parse(payload.toString())));
    client.on('error', () => client.end(true));
  }

  static async connect({ imei, secret, mqttUrl }: Login, overrides: IClientOptions = {}) {
    const options: IClientOptions = {
      clientId: imei,
      username: imei,
      password: secret,
      reconnectPeriod: 0,
      will: { topic: `dev/${imei}/up`, payload: '{"t":"offline"}', qos: 1 },
      ...overrides,
    };
    const board = new ScriptedBoard(imei, await connectAsync(mqttUrl, options, false));
    await board.client.subscribeAsync(`dev/${imei}/down`, { qos: 1 });
    return board;
  }

  async say(message: object | string) {
    const payload = typeof message === 'string' ? message : JSON.stringify(message);
    await this.client.publishAsync(`dev/${this.imei}/up`, payload, { qos: 1 });
  }

  hello(journal = 'j1') {
    return this.say({ t: 'hello', v: 1, journal, model: 'scripted', fw: '1' });
  }

  status(state = 'ready', journal = 'j1') {
    return this.say({ t: 'status', journal, state, out: 120, cash: 31 });
  }

  receipt(id: string, code: string, n: unknown) {
    return this.say({ t: 'receipt', id, imei: this.imei, code, n, ts: 1 });
  }

  received(type: string) {
    return this.inbox.filter(({ t }) => t === type);
  }

  /** Waits for the board's nth message of a type. */
  expect(type: string, nth = 1) {
    return eventually(() => {
      expect(this.received(type).length).toBeGreaterThanOrEqual(nth);
      return this.received(type)[nth - 1]!;
    });
  }

  /** With no DISCONNECT, so the broker sends the will. */
  cut() {
    this.client.end(true);
  }
}

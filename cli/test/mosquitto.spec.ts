import mqtt from 'mqtt';
import type { IClientOptions, MqttClient } from 'mqtt';
import { eventually } from '#test/eventually';
import { startBroker } from '#test/mosquitto';
import { freePort } from '#test/ports';
import { boardRole } from '../../services/mqtt-bridge/src/logins/board-role.js';
import { startMosquitto } from '../src/servers/mosquitto.js';
import type { Broker } from '../src/servers/mosquitto.js';
import { awkwardDir, cleanUp, openSupervisor } from './fixtures.js';

const CONTROL = '$CONTROL/dynamic-security/v1';
const [MINE, OTHER] = ['860000000000001', '860000000000002'];

async function dial({ url }: Broker, options: IClientOptions) {
  const client = await mqtt.connectAsync(url, { ...options, reconnectPeriod: 0 }, false);
  client.on('error', () => undefined); // Tests kill the broker under it.
  cleanUp(() => client.endAsync(true));
  return client;
}

const dialAsBridge = (broker: Broker) =>
  dial(broker, { username: broker.bridgeUsername, password: broker.bridgePassword });

const dialAsBoard = (broker: Broker, imei: string) =>
  dial(broker, { clientId: imei, username: imei, password: `secret-${imei}` });

async function listen(client: MqttClient, topics: string[]) {
  const heard: string[] = [];
  client.on('message', (topic, body) => heard.push(`${topic} ${body}`));
  await client.subscribeAsync(topics, { qos: 1 });
  return heard;
}

async function addBoards(broker: Broker) {
  const bridge = await dialAsBridge(broker);
  const answers = await listen(bridge, [`${CONTROL}/response`]);
  const clients = [MINE, OTHER].map((imei) => ({
    command: 'createClient',
    username: imei,
    clientid: imei,
    password: `secret-${imei}`,
    roles: [{ rolename: imei }],
  }));
  const roles = [MINE, OTHER].map((imei) => ({ command: 'createRole', ...boardRole(imei) }));
  const commands = [...roles, ...clients];
  await bridge.publishAsync(CONTROL, JSON.stringify({ commands }));
  await eventually(() => expect(answers).toHaveLength(1));
  expect(answers[0]).not.toMatch(/error/);
}

async function start() {
  const broker = await startBroker();
  cleanUp(() => broker.stop());
  return broker;
}

describe('the private Mosquitto', () => {
  it('refuses anonymous clients and wrong passwords', async () => {
    const broker = await start();

    await expect(dial(broker, {})).rejects.toThrow(/Not authorized/);
    await expect(dialAsBridge({ ...broker, bridgePassword: 'x' })).rejects.toThrow(/Not auth/);
  });

  it('lets a board that the bridge created reach its own two topics and no other', async () => {
    const broker = await start();
    await addBoards(broker);
    const bridge = await dialAsBridge(broker);
    const [board, other] = [await dialAsBoard(broker, MINE), await dialAsBoard(broker, OTHER)];
    const bridgeHeard = await listen(bridge, ['dev/+/up']);
    const boardHeard = await listen(board, [`dev/${MINE}/down`]);
    const otherHeard = await listen(other, [`dev/${OTHER}/down`]);

    // Each listener's allowed message is sent last, so a forbidden one would arrive before it.
    const takeOver = { commands: [{ command: 'deleteClient', username: OTHER }] };
    await board.publishAsync(CONTROL, JSON.stringify(takeOver), { qos: 1 });
    for (const topic of [`${OTHER}/up`, `${OTHER}/down`, `${MINE}/down`, `${MINE}/up`]) {
      await board.publishAsync(`dev/${topic}`, 'from board', { qos: 1 });
    }
    for (const imei of [OTHER, MINE]) {
      await bridge.publishAsync(`dev/${imei}/down`, 'from bridge', { qos: 1 });
    }

    await eventually(() => {
      expect(bridgeHeard).toEqual([`dev/${MINE}/up from board`]);
      expect(boardHeard).toEqual([`dev/${MINE}/down from bridge`]);
      expect(otherHeard).toEqual([`dev/${OTHER}/down from bridge`]);
    });
    for (const topic of ['#', 'dev/+/up', `dev/${OTHER}/down`, '$share/bridge/dev/+/up']) {
      await expect(board.subscribeAsync(topic)).rejects.toThrow(/Subscribe error/);
    }
  });

  it('remembers boards through a crash, unless its store is deleted', async () => {
    const broker = await start();
    await addBoards(broker);
    await broker.pause();
    await expect(dialAsBridge(broker)).rejects.toThrow(/ECONNREFUSED/);

    await broker.resume();
    expect((await dialAsBoard(broker, MINE)).connected).toBe(true);
    await broker.resume({ deleteStore: true });
    await expect(dialAsBoard(broker, MINE)).rejects.toThrow(/Not authorized/);
  });

  it('keeps its boards when started again on another port', async () => {
    const dir = awkwardDir();
    const supervisor = await openSupervisor(dir);
    await addBoards(await startMosquitto(supervisor, { dir, port: await freePort() }));
    await supervisor.stopChild('mosquitto');

    const broker = await startMosquitto(supervisor, { dir, port: await freePort() });
    expect((await dialAsBoard(broker, MINE)).connected).toBe(true);
  });
});

import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Bridge } from '#libs/contracts';
import { type Environment } from '#libs/runtime';
import { selfSigned } from '#test/certificate';
import { freePort } from '#test/ports';
import { TestBed } from '#test/service';
import { tempDir } from '#test/temp';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { type Broker, startMosquitto } from '../../cli/src/servers/mosquitto.js';
import { Broker as BridgeBroker } from '../../services/mqtt-bridge/src/broker/broker.js';
import { mqttBridge } from '../../services/mqtt-bridge/src/index.js';
import { BRIDGE_KEY, signingBus } from './arcade.js';
import { ScriptedBoard } from './scripted-board.js';

const dir = tempDir('mosquitto-tls');
const certificateOf = (name: string) => join(dir, `${name}.pem`);
const urls: Record<string, string> = {};
let bed: TestBed;
let supervisor: Supervisor;
let broker: Broker;

/** Adds a TLS listener whose self-signed certificate is for the given address. */
async function addListener(name: string, certifiedIp: string) {
  const { cert, key } = await selfSigned(name, certifiedIp);
  await writeFile(certificateOf(name), cert);
  await writeFile(join(dir, `${name}.key`), key);

  const port = await freePort();
  const listener = `listener ${port} 127.0.0.1\ncertfile ${name}.pem\nkeyfile ${name}.key\n`;
  await appendFile(join(dir, 'mosquitto.conf'), listener);
  urls[name] = `mqtts://127.0.0.1:${port}`;
}

function startBridge(settings: Environment) {
  const login = { MQTT_USERNAME: broker.bridgeUsername, MQTT_PASSWORD: broker.bridgePassword };
  return bed.start(mqttBridge, { BRIDGE_KEY, ...login, ...settings });
}

beforeAll(async () => {
  [bed, supervisor] = await Promise.all([TestBed.create(), Supervisor.open(dir)]);
  broker = await startMosquitto(supervisor, { dir, port: await freePort() });
  await addListener('ours', '127.0.0.1');
  await addListener('misnamed', '127.0.0.2');
  await supervisor.restartChild('mosquitto');
});

afterAll(async () => {
  await bed.close();
  await supervisor.stop();
});

it('reaches a board with TLS on both connections', async () => {
  const bridge = await startBridge({ MQTT_URL: urls.ours, MQTT_CA_FILE: certificateOf('ours') });
  const login = { imei: '860000000000001', secret: 'a'.repeat(32) };
  await signingBus(bed).demand(Bridge.provisionBoard, login);
  const board = await ScriptedBoard.connect(
    { ...login, mqttUrl: urls.ours },
    { ca: await readFile(certificateOf('ours')), protocolVersion: 4 },
  );
  try {
    const payload = Buffer.from('{"t":"note"}');
    await signingBus(bed).demand(Bridge.sendToBoard, { imei: login.imei, payload });
    await board.expect('note');
  } finally {
    board.cut();
    await bridge.stop();
  }
});

it.each([
  ['no authority that Node.js knows', 'ours', undefined, 'self-signed'],
  ['another authority', 'ours', 'misnamed', 'self-signed'],
  ['its authority, for another host', 'misnamed', 'misnamed', 'altnames'],
])('refuses a certificate from %s', async (_case, listener, trusted, cause) => {
  const bridge = await startBridge({
    MQTT_URL: urls[listener],
    MQTT_CA_FILE: trusted && certificateOf(trusted),
  });
  expect(await bed.bus.call(Bridge.getConnection, {})).toMatchObject({
    code: 'broker_unavailable',
  });
  expect(bridge.app.get(BridgeBroker)).toHaveProperty('outage', expect.stringContaining(cause));
  await bridge.stop();
});

it('does not start with a CA file that would go unused or cannot be read', async () => {
  await expect(
    startBridge({ MQTT_URL: broker.url, MQTT_CA_FILE: certificateOf('ours') }),
  ).rejects.toThrow('MQTT_URL must start with mqtts://');
  for (const MQTT_CA_FILE of [certificateOf('absent'), join(dir, 'ours.key')]) {
    await expect(startBridge({ MQTT_URL: urls.ours, MQTT_CA_FILE })).rejects.toThrow(
      'MQTT_CA_FILE must be a file of PEM certificates',
    );
  }
});

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { Catalog, Payments } from '#libs/contracts';
import { createLog, type Environment } from '#libs/runtime';
import { migrateService, type ServiceDefinition } from '#libs/service';
import { built } from '#test/built';
import { eventually } from '#test/eventually';
import { startBroker } from '#test/mosquitto';
import { freePort } from '#test/ports';
import { createDatabase } from '#test/postgres';
import { TestBed } from '#test/service';
import { withClient } from '../../cli/src/servers/postgres-roles.js';
import { catalog } from '../../services/catalog/src/index.js';
import { gateway } from '../../services/gateway/src/index.js';
import { mqttBridge } from '../../services/mqtt-bridge/src/index.js';
import { payment } from '../../services/payment/src/index.js';
import { forwardPort } from '../journeys/forward-port.js';

const KEY = randomBytes(32).toString('hex');
const log = createLog('test', 'silent');
const undo: (() => unknown)[] = [];
let bed: TestBed;

beforeAll(async () => (bed = await TestBed.create()));
afterEach(async () => {
  for (const step of undo.splice(0).reverse()) await step();
});
afterAll(() => bed.close());

async function probe(url: string) {
  const response = await fetch(url);
  return { code: response.status, ...(await response.json()) };
}

const expectProbe = (url: string, answer: object) =>
  eventually(async () => expect(await probe(url)).toMatchObject(answer));

/** The service's built program, as production runs it. */
async function run(service: ServiceDefinition, settings: Environment = {}) {
  const port = await freePort();
  const main = built(join(import.meta.dirname, `../../services/${service.name}/src/main.ts`));
  const common = { ...(await bed.environmentOf(service)), SESSION_KEY: KEY, LOG_LEVEL: 'info' };
  const env = { ...common, PORT: String(port), ...settings };
  const child = execa(process.execPath, [main], { env, reject: false, forceKillAfterDelay: false });
  undo.push(() => (child.kill('SIGKILL'), child));
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));

  const lines = () => output.split('\n').slice(0, -1);
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    terminate: () => child.kill('SIGTERM'),
    exitCode: async () => (await child).exitCode,
    logged: (pattern: RegExp) => lines().filter((line) => pattern.test(line)),
  };
}

/** Sends a login without its body, which keeps it in the gateway's hands. */
async function beginLogin(port: number) {
  const body = JSON.stringify({ code: 'code' });
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  socket.write(
    'POST /v1/sessions HTTP/1.1\r\nHost: test\r\nExpect: 100-continue\r\n' +
      `Content-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n`,
  );
  await once(socket, 'readable');
  return { finish: () => (socket.write(body), text(socket)) };
}

describe('starting', () => {
  it('ends with code 1 and the name of a bad setting', async () => {
    const service = await run(gateway, { NODE_ENV: 'production', SESSION_KEY: '0'.repeat(64) });

    expect(await service.exitCode()).toBe(1);
    expect(service.logged(/Cannot start: SESSION_KEY must/)).toHaveLength(1);
  });

  it('names PORT when it is taken', async () => {
    const port = await freePort();
    const other = createServer().listen(port, '127.0.0.1');
    undo.push(() => other.close());
    await once(other, 'listening');

    await expect(bed.start(catalog, { PORT: String(port) })).rejects.toThrow(/^PORT is taken/);
  });

  it('waits for its server, its role and its migrations, saying each once', async () => {
    const database = await createDatabase('late');
    undo.push(database.drop);
    const asAdmin = (statement: string) =>
      withClient(process.env.SCANVEND_TEST_POSTGRES_URL!, (client) => client.query(statement));
    const url = new URL(database.url);
    const [serverPort, latePort] = [Number(url.port), await freePort()];
    url.port = String(latePort);
    await asAdmin(`ALTER ROLE ${url.username} RENAME TO not_made_yet`);

    const service = await run(catalog, { DATABASE_URL: url.href, DATABASE_MIGRATIONS: 'await' });
    const expectWaiting = async (reason: RegExp) => {
      await eventually(() => expect(service.logged(reason)).not.toEqual([]));
      expect(await probe(`${service.url}/healthz`)).toMatchObject({ code: 200 });
      expect(await probe(`${service.url}/readyz`)).toMatchObject({ code: 503 });
    };
    await expectWaiting(/DATABASE_URL.*ECONNREFUSED/);

    const server = await forwardPort(latePort, serverPort);
    undo.push(() => server.close());
    let tries = 0;
    server.on('connection', () => (tries += 1));
    await expectWaiting(/DATABASE_URL.*authentication failed/);
    await eventually(() => expect(tries).toBeGreaterThan(2));

    await asAdmin(`ALTER ROLE not_made_yet RENAME TO ${url.username}`);
    await expectWaiting(/scanvend migrate has not yet run Messaging/);

    expect(await migrateService(catalog, database.url, log)).toContain('Messaging1798200000000');
    await expectProbe(`${service.url}/readyz`, { code: 200 });
    expect(service.logged(/Waiting for the database/)).toHaveLength(3);
  });

  it('can be stopped while it waits', async () => {
    const DATABASE_URL = `postgres://role@127.0.0.1:${await freePort()}/scanvend`;
    const service = await run(catalog, { DATABASE_URL });
    await expectProbe(`${service.url}/healthz`, { code: 200 });

    service.terminate();

    expect(await service.exitCode()).toBe(0);
  });

  it.each(['await', 'apply'])('runs on the schema of a later release, with %s', async (mode) => {
    class Later1898200000000 {
      up = (runner) => runner.query('ALTER TABLE tenant ADD COLUMN IF NOT EXISTS later text');
      down = () => Promise.resolve();
    }
    const { entities, migrations } = catalog.schema!;
    const later = {
      ...catalog,
      schema: { entities, migrations: [...migrations, Later1898200000000] },
    };
    const { DATABASE_URL } = await bed.environmentOf(catalog);
    await migrateService(later as ServiceDefinition, DATABASE_URL!, log);

    const old = await bed.start(catalog, { DATABASE_MIGRATIONS: mode });
    undo.push(old.stop);

    expect(await bed.bus.demand(Catalog.createTenant, { id: mode, name: 'T' })).toBeDefined();
    expect(await old.database.query('SELECT later FROM tenant WHERE id = $1', [mode])).toHaveLength(
      1,
    );
  });
});

describe('stopping', () => {
  beforeAll(() =>
    bed.answer(Payments.identifyCustomer, () => ({
      customer: { appId: 'wx1', openId: 'customer' },
    })),
  );

  it('turns unready, serves on for the delay, and finishes the request in hand', async () => {
    const service = await run(gateway, { STOP_DELAY_MS: '3000' });
    await expectProbe(`${service.url}/readyz`, { code: 200 });

    service.terminate();
    await expectProbe(`${service.url}/readyz`, { code: 503, reason: 'It is stopping' });
    const login = await beginLogin(service.port);
    await eventually(() => expect(fetch(`${service.url}/healthz`)).rejects.toThrow());

    expect(await login.finish()).toMatch(/HTTP\/1.1 20[01][^]*"token"/);
    expect(await service.exitCode()).toBe(0);
  });

  it('ends with code 1 when the work in hand outlasts the limit', async () => {
    const service = await run(gateway, { STOP_TIMEOUT_MS: '200' });
    await expectProbe(`${service.url}/readyz`, { code: 200 });
    await beginLogin(service.port);

    service.terminate();

    expect(await service.exitCode()).toBe(1);
    expect(service.logged(/Still busy after STOP_TIMEOUT_MS/)).toHaveLength(1);
  });
});

it('starts without its brokers, and is ready once it has them; payment does not wait', async () => {
  const broker = await startBroker();
  undo.push(broker.stop);
  await Promise.all([bed.hub.pause(), broker.pause()]);
  const readyzOf = async (service: ServiceDefinition, settings: Environment) => {
    const { url, stop } = await bed.start(service, { PORT: '0', ...settings });
    undo.push(stop);
    return `${url}/readyz`;
  };
  const nowhere = `http://127.0.0.1:${await freePort()}`;
  const ofGateway = await readyzOf(gateway, { SESSION_KEY: KEY });
  const ofPayment = await readyzOf(payment, {
    WECHAT_PAY_URL: nowhere,
    WECHAT_API_URL: nowhere,
    PUBLIC_URL: nowhere,
  });
  const ofBridge = await readyzOf(mqttBridge, {
    BRIDGE_KEY: KEY,
    MQTT_URL: broker.url,
    MQTT_USERNAME: broker.bridgeUsername,
    MQTT_PASSWORD: broker.bridgePassword,
  });
  expect(await probe(ofGateway)).toMatchObject({ code: 503, reason: 'NATS is not connected' });
  expect(await probe(ofPayment)).toMatchObject({ code: 200 });

  await bed.hub.resume();
  await expectProbe(ofGateway, { code: 200 });
  await expectProbe(ofBridge, { code: 503, reason: 'The MQTT broker is not connected' });

  await broker.resume();
  await expectProbe(ofBridge, { code: 200 });
});

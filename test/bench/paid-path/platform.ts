// The built modules, since they find the programs that they start beside themselves.
import { join } from 'node:path';
import { seed } from '#built/cli/src/demo/seed.js';
import { Supervisor } from '#built/cli/src/processes/supervisor.js';
import { startMosquitto } from '#built/cli/src/servers/mosquitto.js';
import { startNatsHub } from '#built/cli/src/servers/nats.js';
import { startPostgres } from '#built/cli/src/servers/postgres.js';
import { environmentsOf } from '#built/cli/src/stack/environments.js';
import { isHealthy, nodeChild } from '#built/cli/src/stack/node-child.js';
import { httpUrl, reservePorts } from '#built/cli/src/stack/ports.js';
import { startServices, waitForServices } from '#built/cli/src/stack/start-services.js';
import { connectBus } from '#built/libs/messaging/src/index.js';
import { createLog } from '#built/libs/runtime/src/index.js';
import { SandboxClient } from '#built/sandbox/src/sandbox-client.js';
import pg from 'pg';
import { abandon, defer, interruption } from './lifetime.js';

export const BOARDS = 64;

export type Servers = Awaited<ReturnType<typeof startServers>>;
export type Platform = Awaited<ReturnType<typeof startPlatform>>;

/** The servers of `npm start`, on free ports and without its printers. */
export async function startServers(home: string) {
  const supervisor = await Supervisor.open(home);
  defer(() => supervisor.stop());
  // It would be started again, with its CPU time and its memory at nought.
  supervisor.on('died', (_name, reason) => abandon(new Error(reason)));
  const ports = await reservePorts(true);
  const sandboxSettings = { PORT: String(ports.sandbox), SANDBOX_DIR: join(home, 'sandbox') };
  const [postgres, hub, broker] = await Promise.all([
    startPostgres(supervisor, { dir: join(home, 'postgres'), port: ports.postgres, durable: true }),
    startNatsHub(supervisor, {
      dir: join(home, 'nats'),
      port: ports.nats,
      websocketPort: ports.natsWebsocket,
    }),
    startMosquitto(supervisor, { dir: join(home, 'mosquitto'), port: ports.mqtt }),
    supervisor.start({
      ...nodeChild('sandbox', 'sandbox/src/main.js', sandboxSettings),
      ready: () => isHealthy(ports.sandbox),
    }),
  ]);

  const database = new pg.Client(postgres.adminUrl);
  await database.connect();
  defer(() => database.end());
  const sandbox = new SandboxClient(httpUrl(ports.sandbox));
  return { home, supervisor, ports, postgres, hub, broker, database, sandbox };
}

/** The services, with the demo's tenant and share plan, and a machine for each board. */
export async function startPlatform(servers: Servers, { split = false } = {}) {
  const { home, supervisor, ports, hub, sandbox } = servers;
  const environments = await environmentsOf({ home, convertSandbox: 'none' }, ports, servers);
  // Orders are made long before they are paid, and payment would ask WeChat about each meanwhile.
  environments.payment.WECHAT_POLL_MIN_MS = environments.payment.WECHAT_POLL_MAX_MS = '3600000';
  // WeChat's stand-in has no bill for the old orders.
  environments.settlement.RECONCILE_INTERVAL_MS = '86400000';
  environments.gateway.RATE_LIMIT_PER_MINUTE = '100000';
  await startServices(supervisor, environments, split);

  const { bus, close } = await connectBus({ ...hub, name: 'cli' }, createLog('cli', 'silent'));
  defer(close);
  await waitForServices(bus, interruption);
  const seeded = await seed(bus, sandbox, { home, spareBoards: BOARDS });
  return { ...servers, environments, bus, machines: seeded.spareBoards as Machine[] };
}

export interface Machine {
  readonly code: string;
  readonly imei: string;
  readonly secret: string;
}

/** Asked as the contender's own role, which could have settings of its own. */
export async function checkDurable(databaseUrl: string) {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    for (const setting of ['fsync', 'synchronous_commit', 'full_page_writes']) {
      const [row] = (await client.query(`SHOW ${setting}`)).rows;
      if (row[setting] !== 'on') throw new Error(`${setting} is ${row[setting]}, and must be on`);
    }
  } finally {
    await client.end();
  }
}

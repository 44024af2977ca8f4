import { join } from 'node:path';
import { CENTRAL_SERVICES, type CentralService } from '#libs/contracts';
import { createLog } from '#libs/runtime';
import { built } from '#test/built';
import { freePort } from '#test/ports';
import { LOOPBACK } from '../../cli/src/processes/ports.js';
import type { Supervisor } from '../../cli/src/processes/supervisor.js';
import { startMosquitto } from '../../cli/src/servers/mosquitto.js';
import { startPostgres } from '../../cli/src/servers/postgres.js';
import type { Printer } from '../../cli/src/servers/printer.js';
import { environmentsOf } from '../../cli/src/stack/environments.js';
import { httpUrl, type Ports, reservePorts } from '../../cli/src/stack/ports.js';
import type { Servers } from '../../cli/src/stack/start-servers.js';
import { SandboxClient } from '../../sandbox/src/sandbox-client.js';
import { type Ingress, isReady } from './ingress.js';
import { startNatsCluster } from './nats-cluster.js';
import { twoAtATime } from './two-at-a-time.js';

// The stack's code finds the programs beside itself, so it and what it is given are the built code.
const importBuilt = (file: string) => import(built(join(import.meta.dirname, '../..', file)));
const { isHealthy, nodeChild } = await importBuilt('cli/src/stack/node-child.ts');
const { startAgent } = await importBuilt('cli/src/stack/start-agent.ts');
const { DEMO_PRINTERS, DEMO_STORES } = await importBuilt('cli/src/demo/demo-data.ts');
const { startPrinter } = await importBuilt('cli/src/servers/printer.ts');
const { seed } = await importBuilt('cli/src/demo/seed.ts');
const { connectBus } = await importBuilt('libs/messaging/src/index.ts');

export const REPLICAS = ['a', 'b'];
export const STORE = DEMO_STORES[0];

/** Every other setting has its default. */
const CLUSTER_SETTINGS = {
  NATS_STREAM_REPLICAS: '3',
  STOP_DELAY_MS: '2000',
  RATE_LIMIT_PER_MINUTE: '100000',
  // Twenty replicas share the local PostgreSQL's 200 connections.
  DATABASE_POOL_SIZE: '5',
};

/** Forty short lives do not repay V8's optimising. Without it a start takes a fifth less processor. */
const THRIFT = ['--no-opt', '--single-threaded-gc', '--min-semi-space-size=16'];

export type Platform = Awaited<ReturnType<typeof startPlatform>>;

/** The demo's store A, served by two replicas of each service and three NATS nodes. */
export async function startPlatform(supervisor: Supervisor, ingress: Ingress, home: string) {
  const ports = await reservePorts(true);
  const [nats, others] = await Promise.all([
    startNatsCluster(supervisor, join(home, 'nats')),
    startOtherServers(supervisor, home, ports),
  ]);
  const hub = { ...nats.hub, websocketUrl: `wss://${LOOPBACK}:${ports.natsWebsocket}` };
  const servers = { ...others, hub };
  await startReplicas(supervisor, ingress, home, ports, servers);

  // The store's leaf node dials the stream's leader, so that losing that node cuts the store off too.
  const leader = await nats.untilReplicated();
  await ingress.balanceConnections(ports.natsWebsocket, () =>
    [leader, ...nats.nodes].map(({ websocketPort }) => websocketPort),
  );

  const sandbox = new SandboxClient(httpUrl(ports.sandbox));
  const gatewayUrl = httpUrl(ports.gateway);
  const { bus, close } = await connectBus({ ...hub, name: 'cli' }, createLog('cli', 'silent'));
  try {
    const seeded = await seed(bus, sandbox, { home, spareBoards: 0 });
    const [{ imei, secret, code: boardCode }] = seeded.boards;
    const [{ id: printerId, code: printerCode }] = seeded.printers;
    await sandbox.putBoard(imei, { mqttUrl: servers.broker.url, secret });
    await startAgent(supervisor, bus, { ...servers, home, gatewayUrl }, STORE);
    return {
      nats,
      sandbox,
      gatewayUrl,
      adminUrl: httpUrl(ports.admin),
      adminToken: seeded.adminToken,
      board: { code: boardCode, imei },
      printer: { code: printerCode, outputDir: servers.printers.get(printerId)!.outputDir },
    };
  } finally {
    await close();
  }
}

export function childName(service: CentralService, replica: string): string {
  return `${service}-${replica}`;
}

async function startOtherServers(supervisor: Supervisor, home: string, ports: Ports) {
  const sandbox = { PORT: String(ports.sandbox), SANDBOX_DIR: join(home, 'sandbox') };
  const [postgres, broker] = await Promise.all([
    startPostgres(supervisor, {
      dir: join(home, 'postgres'),
      port: ports.postgres,
      durable: false,
    }),
    startMosquitto(supervisor, { dir: join(home, 'mosquitto'), port: ports.mqtt }),
    supervisor.start({
      ...nodeChild('sandbox', 'sandbox/src/main.js', sandbox),
      ready: () => isHealthy(ports.sandbox),
    }),
  ]);
  const printers = new Map<string, Printer>();
  for (const { id, queueName: name, model, store } of DEMO_PRINTERS) {
    if (store !== STORE) continue;
    const options = { name, model, dir: join(home, 'printers', name), port: await freePort() };
    printers.set(id, await startPrinter(supervisor, options));
  }
  return { postgres, broker, printers };
}

async function startReplicas(
  supervisor: Supervisor,
  ingress: Ingress,
  home: string,
  ports: Ports,
  servers: Servers,
): Promise<void> {
  const environments = await environmentsOf({ home, convertSandbox: 'none' }, ports, servers);
  await twoAtATime(CENTRAL_SERVICES, async (service) => {
    const program = `services/${service}/src/main.js`;
    const replicaPorts: number[] = [];
    for (const replica of REPLICAS) {
      const port = await freePort();
      const environment = { ...environments[service], ...CLUSTER_SETTINGS, PORT: String(port) };
      const child = nodeChild(childName(service, replica), program, environment);
      await supervisor.start({
        ...child,
        args: [...THRIFT, ...child.args],
        ready: () => isReady(port),
        readyTimeoutMs: 120_000,
        stopTimeoutMs: 30_000,
      });
      replicaPorts.push(port);
    }
    await ingress.balanceRequests(Number(environments[service].PORT), replicaPorts);
  });
}

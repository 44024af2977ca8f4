import { join } from 'node:path';
import { DEMO_PRINTERS } from '../demo/demo-data.js';
import { reservePort } from '../processes/ports.js';
import type { Supervisor } from '../processes/supervisor.js';
import { type Broker, startMosquitto } from '../servers/mosquitto.js';
import { type NatsHub, startNatsHub } from '../servers/nats.js';
import { type Postgres, startPostgres } from '../servers/postgres.js';
import { type Printer, startPrinter } from '../servers/printer.js';
import { isHealthy, nodeChild } from './node-child.js';
import type { Ports } from './ports.js';

/** What the demo's stores and its page need, wherever the services run. */
export interface Servers {
  readonly hub: Pick<NatsHub, 'url' | 'credsFile' | 'websocketUrl' | 'caFile'>;
  /** By printer id. */
  readonly printers: ReadonlyMap<string, Printer>;
}

export interface LocalServers extends Servers {
  readonly postgres: Postgres;
  readonly hub: NatsHub;
  readonly broker: Broker;
}

/** All that the services stand on or talk to. */
export async function startServers(
  supervisor: Supervisor,
  { home, throwAway }: { home: string; throwAway: boolean },
  ports: Ports,
): Promise<LocalServers> {
  const [postgres, hub, broker, printers] = await Promise.all([
    startPostgres(supervisor, {
      dir: join(home, 'postgres'),
      port: ports.postgres,
      durable: !throwAway,
    }),
    startNatsHub(supervisor, {
      dir: join(home, 'nats'),
      port: ports.nats,
      websocketPort: ports.natsWebsocket,
    }),
    startMosquitto(supervisor, { dir: join(home, 'mosquitto'), port: ports.mqtt }),
    startStandIns(supervisor, home, ports.sandbox),
  ]);
  return { postgres, hub, broker, printers };
}

/** The sandbox, and the printers, which it returns. */
export async function startStandIns(
  supervisor: Supervisor,
  home: string,
  sandboxPort: number,
): Promise<Servers['printers']> {
  const environment = { PORT: String(sandboxPort), SANDBOX_DIR: join(home, 'sandbox') };
  const [printers] = await Promise.all([
    startPrinters(supervisor, home),
    supervisor.start({
      ...nodeChild('sandbox', 'sandbox/src/main.js', environment),
      ready: () => isHealthy(sandboxPort),
    }),
  ]);
  return printers;
}

async function startPrinters(supervisor: Supervisor, home: string): Promise<Map<string, Printer>> {
  const printers = new Map<string, Printer>();
  for (const { id, queueName: name, model } of DEMO_PRINTERS) {
    const dir = join(home, 'printers', name);
    printers.set(
      id,
      await startPrinter(supervisor, { name, dir, model, port: await reservePort() }),
    );
  }
  return printers;
}

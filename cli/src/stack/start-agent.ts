import { join } from 'node:path';
import { present, PrintDispatch } from '#libs/contracts';
import type { Bus } from '#libs/messaging';
import { DEMO_PRINTERS, type DemoStore, TENANT } from '../demo/demo-data.js';
import { LOOPBACK, reservePort } from '../processes/ports.js';
import type { Supervisor } from '../processes/supervisor.js';
import { makePrivateDir, writePrivateFile } from '../servers/private-files.js';
import { findProgram } from '../system/programs.js';
import { isHealthy, nodeChild } from './node-child.js';
import type { Servers } from './start-servers.js';

/** Enrols a store's agent and starts it. The agent runs its own leaf node. */
export async function startAgent(
  supervisor: Supervisor,
  bus: Bus,
  { home, hub, printers }: Servers & { home: string },
  store: DemoStore,
): Promise<void> {
  const { agentId } = store;
  const { credentials } = await bus.demand(PrintDispatch.enrolAgent, {
    agentId,
    tenantId: TENANT.id,
    storeId: store.id,
    name: `${store.name} agent`,
  });
  const queues: Record<string, string> = {};
  for (const { id, queueName } of DEMO_PRINTERS.filter((printer) => printer.store === store)) {
    await bus.demand(PrintDispatch.bindPrinter, { printerId: id, agentId, queueName });
    queues[queueName] = present(printers.get(id)).uri;
  }

  const dir = await makePrivateDir(join(home, agentId));
  const credsFile = join(dir, 'agent.creds');
  await writePrivateFile(credsFile, credentials);
  const port = await reservePort();
  await supervisor.start({
    ...nodeChild(agentId, 'services/edge-agent/src/main.js', {
      AGENT_DIR: dir,
      AGENT_CREDS_FILE: credsFile,
      HUB_URL: hub.websocketUrl,
      NATS_URL: `nats://${LOOPBACK}:${await reservePort()}`,
      NATS_CREDS_FILE: '',
      NATS_SERVER_PATH: findProgram('nats-server'),
      PRINTERS: JSON.stringify(queues),
      HOST: LOOPBACK,
      PORT: String(port),
    }),
    ready: () => isHealthy(port),
  });
}

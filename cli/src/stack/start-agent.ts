import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Enrolment, present, Printers } from '#libs/contracts';
import type { Bus } from '#libs/messaging';
import { Identity } from '../../../services/edge-agent/src/identity.js';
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
  { home, hub, printers, gatewayUrl }: Servers & { home: string; gatewayUrl: string },
  store: DemoStore,
): Promise<void> {
  const { agentId } = store;
  const place = { agentId, tenantId: TENANT.id, storeId: store.id };
  const dir = await makePrivateDir(join(home, agentId));
  const credsFile = join(dir, 'agent.creds');
  if (!existsSync(credsFile)) {
    const { code } = await bus.demand(Enrolment.inviteAgent, {
      ...place,
      name: `${store.name} agent`,
    });
    const identity = new Identity();
    const { userJwt } = await bus.demand(Enrolment.enrolAgent, { code, ...identity.publicKeys });
    await writePrivateFile(credsFile, identity.credentials(userJwt));
  }
  const queues: Record<string, string> = {};
  for (const { id, queueName } of DEMO_PRINTERS.filter((printer) => printer.store === store)) {
    await bus.demand(Printers.bindPrinter, { ...place, printerId: id, queueName });
    queues[queueName] = present(printers.get(id)).uri;
  }

  const port = await reservePort();
  await supervisor.start({
    ...nodeChild(agentId, 'services/edge-agent/src/main.js', {
      AGENT_DIR: dir,
      AGENT_CREDS_FILE: credsFile,
      CENTRE_URL: gatewayUrl,
      HUB_URL: hub.websocketUrl,
      HUB_CA_FILE: hub.caFile,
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

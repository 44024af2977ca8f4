import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AgentState, Enrolment, present, Printers, Refusal } from '#libs/contracts';
import type { Bus } from '#libs/messaging';
import { isEnrolled } from '../agent/agent-files.js';
import { enrol } from '../agent/enrol.js';
import { DEMO_PRINTERS, type DemoPrinter, type DemoStore, TENANT } from '../demo/demo-data.js';
import { LOOPBACK, reservePort } from '../processes/ports.js';
import type { Supervisor } from '../processes/supervisor.js';
import { makePrivateDir, writePrivateFile } from '../servers/private-files.js';
import { isHealthy, nodeChild } from './node-child.js';
import type { Servers } from './start-servers.js';

type Surroundings = Servers & { readonly home: string; readonly gatewayUrl: string };

/**
 * Enrols and runs a store's agent as its staff would, and leaves alone what they have changed.
 * Returns the printers that it will bring online.
 */
export async function startAgent(
  supervisor: Supervisor,
  bus: Bus,
  { home, hub, printers, gatewayUrl }: Surroundings,
  store: DemoStore,
): Promise<DemoPrinter[]> {
  const { agentId } = store;
  const dir = await makePrivateDir(join(home, agentId));
  const own = DEMO_PRINTERS.filter((printer) => printer.store === store);
  const queues = own.map(
    ({ id, queueName }) => [queueName, present(printers.get(id)).uri] as const,
  );

  const known = await bus.call(Printers.getAgent, { agentId });
  const state = known instanceof Refusal ? undefined : present(known.agent).state;
  if (state === AgentState.REVOKED) return [];
  if (!isEnrolled(dir)) {
    const code = await keepCode(bus, dir, store, state);
    await enrol({ url: gatewayUrl, code, dir, printers: queues }, {});
  }

  const served: DemoPrinter[] = [];
  for (const printer of own) if (await bindIfNew(bus, printer)) served.push(printer);

  const port = await reservePort();
  // Ports may have changed since the enrolment, and the environment overrides agent.json.
  const environment = {
    AGENT_CREDS_FILE: '',
    CENTRE_URL: gatewayUrl,
    CUPS_SERVER: '',
    HUB_URL: hub.websocketUrl,
    HUB_CA_FILE: hub.caFile,
    NATS_URL: '',
    PRINTERS: JSON.stringify(Object.fromEntries(queues)),
    HOST: LOOPBACK,
    PORT: String(port),
  };
  await supervisor.start({
    ...nodeChild(agentId, 'cli/src/main.js', environment, ['agent', 'run', '--dir', dir]),
    ready: () => isHealthy(port),
  });
  return served;
}

/** Stored before it is spent: after a crash, only that code gets the credentials again. */
async function keepCode(
  bus: Bus,
  dir: string,
  { id: storeId, agentId, name }: DemoStore,
  state: AgentState | undefined,
): Promise<string> {
  const file = join(dir, 'enrolment-code');
  if (state === undefined || state === AgentState.INVITED) {
    const invitation = { agentId, tenantId: TENANT.id, storeId, name: `${name} agent` };
    await writePrivateFile(file, (await bus.demand(Enrolment.inviteAgent, invitation)).code);
  }
  return readFile(file, 'utf8').catch((cause: unknown) => {
    throw new Error(`${dir} has lost its agent's keys. Restore it, or start in a new home.`, {
      cause,
    });
  });
}

/** Returns whether the printer is, or still is, on its own queue of its own agent. */
async function bindIfNew(bus: Bus, { id, queueName, store }: DemoPrinter): Promise<boolean> {
  const { agentId } = store;
  const known = await bus.call(Printers.getPrinter, { printerId: id });
  if (!(known instanceof Refusal))
    return known.printer?.agentId === agentId && known.printer.queueName === queueName;

  const binding = { printerId: id, tenantId: TENANT.id, storeId: store.id, agentId, queueName };
  await bus.demand(Printers.bindPrinter, binding);
  return true;
}

import { CENTRAL_SERVICES, presenceOf } from '#libs/contracts';
import type { Bus } from '#libs/messaging';
import type { ChildSpec, Supervisor } from '../processes/supervisor.js';
import { waitFor } from '../wait-for.js';
import type { Environments } from './environments.js';
import { isHealthy, nodeChild } from './node-child.js';

/** Ten processes that load at once on a small computer take their time. */
const READY_TIMEOUT_MS = 120_000;

export async function startServices(
  supervisor: Supervisor,
  environments: Environments,
  split: boolean,
): Promise<void> {
  const children = split ? processForEach(environments) : [processForAll(environments)];
  await Promise.all(
    children.map((child) => supervisor.start({ ...child, readyTimeoutMs: READY_TIMEOUT_MS })),
  );
}

/** A service is up before it has reached NATS. */
export async function waitForServices(bus: Bus, signal: AbortSignal): Promise<void> {
  for (const service of CENTRAL_SERVICES) {
    await waitFor(`${service} to answer`, () => bus.demand(presenceOf(service).ping, {}), signal);
  }
}

// Readiness is checked after every restart too, so it may rest on nothing but the child itself.

function processForEach(environments: Environments): ChildSpec[] {
  return CENTRAL_SERVICES.map((service) => ({
    ...nodeChild(service, `services/${service}/src/main.js`, environments[service]),
    ready: () => isHealthy(Number(environments[service].PORT)),
  }));
}

function processForAll(environments: Environments): ChildSpec {
  const env = { FLEET_ENVIRONMENTS: JSON.stringify(environments) };
  const ports = CENTRAL_SERVICES.map((service) => Number(environments[service].PORT));
  return {
    ...nodeChild('fleet', 'cli/src/stack/fleet.js', env),
    ready: async () => {
      // In turn, so that a fleet that is still loading costs one refused request and not ten.
      for (const port of ports) if (!(await isHealthy(port))) return false;
      return true;
    },
  };
}

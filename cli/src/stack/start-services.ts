import { CENTRAL_SERVICES, type CentralService, presenceOf } from '#libs/contracts';
import type { Bus } from '#libs/messaging';
import type { Supervisor } from '../processes/supervisor.js';
import type { Environments } from './environments.js';
import { isHealthy, nodeChild } from './node-child.js';

/** Ten processes that load at once on a small computer take their time. */
const READY_TIMEOUT_MS = 120_000;

export async function startServices(
  supervisor: Supervisor,
  bus: Bus,
  environments: Environments,
  split: boolean,
): Promise<void> {
  const isReady = async (service: CentralService): Promise<boolean> => {
    await bus.demand(presenceOf(service).ping, {});
    const port = environments[service].PORT;
    return !port || isHealthy(Number(port));
  };

  const children = split
    ? CENTRAL_SERVICES.map((service) => ({
        ...nodeChild(service, `services/${service}/src/main.js`, environments[service]),
        ready: () => isReady(service),
      }))
    : [
        {
          ...nodeChild('fleet', 'cli/src/stack/fleet.js', {
            FLEET_ENVIRONMENTS: JSON.stringify(environments),
          }),
          ready: async () => (await Promise.all(CENTRAL_SERVICES.map(isReady))).every(Boolean),
        },
      ];
  await Promise.all(
    children.map((child) => supervisor.start({ ...child, readyTimeoutMs: READY_TIMEOUT_MS })),
  );
}

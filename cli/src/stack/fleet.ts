// The central services in one process. They still talk to each other through NATS.
import { type CentralService, present } from '#libs/contracts';
import { runServices } from '#libs/service';
import { DEFINITIONS } from '../deploy/definitions.js';
import type { Environments } from './environments.js';

const environments = JSON.parse(present(process.env.FLEET_ENVIRONMENTS)) as Environments;

await runServices(
  Object.values(DEFINITIONS).map((service) => ({
    service,
    environment: { ...process.env, ...environments[service.name as CentralService] },
  })),
);

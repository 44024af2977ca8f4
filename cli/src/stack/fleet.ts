// The central services in one process. They still talk to each other through NATS.
import { type CentralService, present } from '#libs/contracts';
import { runServices } from '#libs/service';
import { admin } from '../../../services/admin/src/index.js';
import { catalog } from '../../../services/catalog/src/index.js';
import { deviceCommand } from '../../../services/device-command/src/index.js';
import { document } from '../../../services/document/src/index.js';
import { gateway } from '../../../services/gateway/src/index.js';
import { mqttBridge } from '../../../services/mqtt-bridge/src/index.js';
import { order } from '../../../services/order/src/index.js';
import { payment } from '../../../services/payment/src/index.js';
import { printDispatch } from '../../../services/print-dispatch/src/index.js';
import { settlement } from '../../../services/settlement/src/index.js';
import type { Environments } from './environments.js';

// Those that take requests from outside come last.
const services = [
  catalog,
  settlement,
  order,
  mqttBridge,
  deviceCommand,
  printDispatch,
  document,
  payment,
  admin,
  gateway,
];
const environments = JSON.parse(present(process.env.FLEET_ENVIRONMENTS)) as Environments;

await runServices(
  services.map((service) => ({
    service,
    environment: { ...process.env, ...environments[service.name as CentralService] },
  })),
);

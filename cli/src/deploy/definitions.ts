import type { CentralService } from '#libs/contracts';
import type { ServiceDefinition } from '#libs/service';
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

/** In the order of starting: those that take requests from outside come last. */
export const DEFINITIONS: Readonly<Record<CentralService, ServiceDefinition>> = {
  catalog,
  settlement,
  order,
  'mqtt-bridge': mqttBridge,
  'device-command': deviceCommand,
  'print-dispatch': printDispatch,
  document,
  payment,
  admin,
  gateway,
};

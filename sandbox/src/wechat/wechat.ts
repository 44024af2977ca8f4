import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { AccessTokens } from './access-tokens.js';
import { Bills } from './bills.js';
import { addControlRoutes } from './control.routes.js';
import { Faults } from './faults.js';
import { Merchants } from './merchants.js';
import { addMiniProgramRoutes } from './mini-program.routes.js';
import { Notifications } from './notifications.js';
import { speakPayProtocol } from './pay-protocol.js';
import { addPayRoutes } from './pay.routes.js';
import { Payments } from './payments.js';
import { Refunds } from './refunds.js';
import { RequestLog } from './request-log.js';
import type { NewRsaKey } from './rsa-keys.js';
import { Shipping } from './shipping.js';
import { subjectsOf } from './subjects.js';
import { Traffic } from './traffic.js';

const SWEEP_MS = 50;

/** The stand-in for WeChat, as a Fastify plugin. */
export async function weChat(
  app: FastifyInstance,
  { dir, speedUp, newRsaKey }: { dir: string; speedUp: number; newRsaKey?: NewRsaKey },
): Promise<void> {
  const faults = new Faults();
  const log = new RequestLog();
  const merchants = new Merchants(dir, newRsaKey);
  const tokens = new AccessTokens(join(dir, 'tokens'));
  const notifications = new Notifications(join(dir, 'notifications'), merchants, faults, speedUp);
  const payments = new Payments(join(dir, 'payments'));
  const refunds = new Refunds(join(dir, 'refunds'), merchants, payments, notifications, speedUp);
  const records = { merchants, tokens, payments, refunds };
  const traffic = new Traffic(faults, log, (request) => subjectsOf(request, records));

  addControlRoutes(app, { ...records, notifications, faults, log });
  await app.register((api, _options, done) => {
    addMiniProgramRoutes(api, { ...records, shipping: new Shipping(payments, refunds), traffic });
    done();
  });
  await app.register(
    (v3, _options, done) => {
      speakPayProtocol(v3, merchants);
      addPayRoutes(v3, { ...records, bills: new Bills(payments, refunds), traffic });
      done();
    },
    { prefix: '/v3' },
  );

  // Deadlines are stored with their records, so a restart picks up where the last run stopped.
  const sweep = async (): Promise<void> => {
    refunds.settleDue();
    await notifications.sendDue();
  };
  const timer = setInterval(() => {
    sweep().catch((error: unknown) => app.log.error(error));
  }, SWEEP_MS);
  app.addHook('onClose', () => {
    clearInterval(timer);
    notifications.stop();
  });
}

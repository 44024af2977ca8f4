import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { addControlRoutes } from './control.routes.js';
import { addLoginRoute } from './login.routes.js';
import { Merchants } from './merchants.js';
import { Notifications } from './notifications.js';
import { speakPayProtocol } from './pay-protocol.js';
import { addPayRoutes } from './pay.routes.js';
import { Payments } from './payments.js';
import { Refunds } from './refunds.js';

const SWEEP_MS = 50;

/** The stand-in for WeChat, as a Fastify plugin. */
export async function weChat(
  app: FastifyInstance,
  { dir, speedUp }: { dir: string; speedUp: number },
): Promise<void> {
  const merchants = new Merchants(dir);
  const notifications = new Notifications(join(dir, 'notifications'), merchants, speedUp);
  const payments = new Payments(join(dir, 'payments'));
  const refunds = new Refunds(join(dir, 'refunds'), payments, notifications, speedUp);

  addLoginRoute(app, merchants);
  addControlRoutes(app, { merchants, payments, refunds, notifications });
  await app.register(
    (v3, _options, done) => {
      speakPayProtocol(v3, merchants);
      addPayRoutes(v3, payments, refunds);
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

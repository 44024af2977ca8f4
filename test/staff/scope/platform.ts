import { randomUUID } from 'node:crypto';
import { Payments, present } from '#libs/contracts';
import { freePort } from '#test/ports';
import { newRsaKey } from '#test/rsa-keys';
import { tempDir } from '#test/temp';
import { SandboxClient, startSandbox } from '../../../sandbox/src/index.js';
import { admin } from '../../../services/admin/src/index.js';
import { hire } from '../../../services/admin/test/office.js';
import { catalog } from '../../../services/catalog/src/index.js';
import { order } from '../../../services/order/src/index.js';
import { payment } from '../../../services/payment/src/index.js';
import { startDispatch } from '../../../services/print-dispatch/test/fixtures.js';
import { settlement } from '../../../services/settlement/src/index.js';
import { Arcade } from '../../boards/arcade.js';

export type Platform = Awaited<ReturnType<typeof startPlatform>>;

const HOUR_MS = '3600000';

/** Nothing changes by itself while figures are compared, however long that takes. */
const CALM = {
  SWEEP_INTERVAL_MS: '5000',
  BOARD_SILENCE_MS: HOUR_MS,
  AGENT_OFFLINE_MS: HOUR_MS,
  ALERT_GATHER_MS: HOUR_MS,
};

/** Every service that the staff API asks, but `document`. The test plays the boards and agents. */
export async function startPlatform() {
  const arcade = new Arcade(CALM);
  await arcade.open();
  const { bed } = arcade;
  const sandbox = await startSandbox({ dir: tempDir('sandbox'), speedUp: 600, newRsaKey });
  const PORT = String(await freePort());
  await bed.start(payment, {
    ...CALM,
    PORT,
    PUBLIC_URL: `http://127.0.0.1:${PORT}/`,
    WECHAT_PAY_URL: sandbox.url,
    WECHAT_API_URL: sandbox.url,
  });
  await bed.start(catalog, CALM);
  await bed.start(order, CALM);
  await startDispatch(bed, CALM);
  const books = await bed.start(settlement, { ...CALM, RECONCILE_WAIT_MS: '0' });
  const office = await bed.start(admin, {
    ...CALM,
    PORT: '0',
    RATE_LIMIT_PER_MINUTE: '1000000',
    WECOM_API_URL: sandbox.url,
    STICKER_BASE_URL: sandbox.url,
  });

  return {
    ...{ arcade, bed, books, office },
    wechat: new SandboxClient(sandbox.url),
    root: await hire(bed, office, 'root'),
    async newCustomer(appId: string) {
      const login = { appId, code: `user:${randomUUID()}` };
      return present((await bed.bus.demand(Payments.identifyCustomer, login)).customer);
    },
    async close() {
      await arcade.close();
      await sandbox.close();
    },
  };
}

import { CoinFulfilment, present, Printers } from '#libs/contracts';
import type { Bus } from '#libs/messaging';
import { SandboxClient } from '../../../sandbox/src/sandbox-client.js';
import { DEMO_BOARDS, DEMO_STORES, type DemoPrinter, TENANT } from '../demo/demo-data.js';
import { seed } from '../demo/seed.js';
import type { Supervisor } from '../processes/supervisor.js';
import { step } from '../progress.js';
import { waitFor } from '../wait-for.js';
import type { OwnWeChat } from './own-wechat.js';
import type { Platform } from './stack.js';
import { startAgent } from './start-agent.js';
import type { Servers } from './start-servers.js';

interface Demo {
  readonly home: string;
  readonly spareBoards: number;
  readonly wechat?: OwnWeChat;
  readonly addresses: Pick<
    Platform,
    'gatewayUrl' | 'adminUrl' | 'sandboxUrl' | 'mqttUrl' | 'paymentUrl'
  >;
  readonly servers: Servers;
}

/** Gives running services the demo's data, and brings its machines online. Safe to repeat. */
export async function openStores(
  supervisor: Supervisor,
  bus: Bus,
  demo: Demo,
  interruption: AbortSignal,
): Promise<Platform> {
  const { home, addresses, servers } = demo;
  const { gatewayUrl, mqttUrl } = addresses;
  const sandbox = new SandboxClient(addresses.sandboxUrl);

  interruption.throwIfAborted();
  const seeded = await step('Set up the demo data', () => seed(bus, sandbox, demo));
  interruption.throwIfAborted();
  await step("Connect the stores' agents and the boards", async () => {
    const [served] = await Promise.all([
      Promise.all(
        DEMO_STORES.map((store) =>
          startAgent(supervisor, bus, { ...servers, home, gatewayUrl }, store),
        ),
      ),
      ...seeded.boards.map(({ imei, secret }) => sandbox.putBoard(imei, { mqttUrl, secret })),
    ]);
    await waitForDevices(bus, sandbox, served.flat(), interruption);
  });

  return {
    ...addresses,
    consoleUrl: `${addresses.adminUrl}/console/`,
    consoleLogins: seeded.consoleLogins,
    natsUrl: servers.hub.url,
    natsCredsFile: servers.hub.credsFile,
    adminToken: seeded.adminToken,
    platformToken: seeded.platformToken,
    printers: seeded.printers.map(({ id, code, store }) => ({
      code,
      agent: store.agentId,
      outputDir: present(servers.printers.get(id)).outputDir,
    })),
    boards: seeded.boards.map(({ code, imei }) => ({ code, imei })),
    spareBoards: seeded.spareBoards,
  };
}

/** A simulated board that was left jammed, switched off or disabled stays so, and is not waited for. */
async function waitForDevices(
  bus: Bus,
  sandbox: SandboxClient,
  printers: readonly DemoPrinter[],
  signal: AbortSignal,
): Promise<void> {
  for (const { id, name } of printers) {
    const isOnline = async (): Promise<boolean> =>
      present((await bus.demand(Printers.getPrinter, { printerId: id })).printer).online;
    await waitFor(`${name} to come online`, isOnline, signal);
  }
  for (const { imei, name } of DEMO_BOARDS) {
    const isSettled = async (): Promise<boolean> => {
      const { powered, connected } = await sandbox.board(imei);
      const device = { tenantId: TENANT.id, deviceId: imei };
      const { unavailableReason: reason } = await bus.demand(CoinFulfilment.checkDevice, device);
      return !powered || reason === 'disabled' || (connected && reason !== 'offline');
    };
    await waitFor(`${name} to come online`, isSettled, signal);
  }
}

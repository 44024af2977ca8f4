import { connectBus } from '#libs/messaging';
import { createLog } from '#libs/runtime';
import { hostStack } from '../../commands/host-stack.js';
import { LOOPBACK, reservePort } from '../../processes/ports.js';
import type { Supervisor } from '../../processes/supervisor.js';
import { step } from '../../progress.js';
import { openStores } from '../../stack/open-stores.js';
import { httpUrl } from '../../stack/ports.js';
import type { Stack } from '../../stack/stack.js';
import { startStandIns } from '../../stack/start-servers.js';
import { waitForServices } from '../../stack/start-services.js';
import type { StartedStack } from '../../stack/start-stack.js';
import { waitFor } from '../../wait-for.js';
import { type Address, forward } from './forward.js';
import type { SandboxSettings } from './settings.js';

const loopback = (port: number): Address => ({ host: LOOPBACK, port });

export function runSandbox(settings: SandboxSettings): Promise<void> {
  return hostStack({
    home: settings.SANDBOX_HOME,
    sandboxed: true,
    pageUrl: httpUrl(settings.SANDBOX_PAGE_PORT),
    start: (supervisor, interruption) => joinPlatform(supervisor, settings, interruption),
    onReady: (stack) => console.log(welcome(stack)),
  });
}

async function joinPlatform(
  supervisor: Supervisor,
  settings: SandboxSettings,
  interruption: AbortSignal,
): Promise<StartedStack> {
  const { SANDBOX_HOME: home, HTTPS_PORT: httpsPort } = settings;
  const ports = { sandbox: await reservePort(), showroom: await reservePort() };
  await openForwards(settings, ports);

  const gatewayUrl = `https://${LOOPBACK}:${httpsPort}`;
  const addresses = {
    gatewayUrl,
    paymentUrl: gatewayUrl,
    adminUrl: `https://localhost:${httpsPort}`,
    sandboxUrl: httpUrl(ports.sandbox),
    mqttUrl: `mqtts://${LOOPBACK}:${settings.MQTTS_PORT}`,
  };
  const hub = {
    url: settings.SANDBOX_NATS_URL,
    credsFile: settings.SANDBOX_CREDS_FILE,
    websocketUrl: `wss://${LOOPBACK}:${httpsPort}`,
    caFile: settings.NODE_EXTRA_CA_CERTS,
  };
  const printers = await step('Start the printers and the sandbox', () =>
    startStandIns(supervisor, home, ports.sandbox),
  );
  const servers = { hub, printers };

  const { bus, close } = await connectBus({ ...hub, name: 'cli' }, createLog('cli', 'silent'));
  try {
    await step('Wait for the services and the proxy', async () => {
      await waitForServices(bus, interruption);
      const isRouted = async (): Promise<boolean> =>
        (await fetch(`${gatewayUrl}/docs`, { method: 'HEAD' })).ok;
      await waitFor('the proxy to reach the gateway', isRouted, interruption);
    });
    const demo = { home, spareBoards: 0, addresses, servers };
    return { platform: await openStores(supervisor, bus, demo, interruption), servers, ports };
  } finally {
    await close();
  }
}

/**
 * The stand-ins have no logins, so they keep to loopback. These are their only ways out of the
 * container and into it, and they let one address serve both here and in the user's browser.
 */
async function openForwards(
  settings: SandboxSettings,
  inner: { sandbox: number; showroom: number },
): Promise<void> {
  const open = (port: number): Address => ({ host: settings.SANDBOX_HOST, port });
  await forward(loopback(settings.HTTPS_PORT), settings.SANDBOX_TO_HTTPS);
  await forward(loopback(settings.MQTTS_PORT), settings.SANDBOX_TO_MQTTS);
  await forward(open(settings.SANDBOX_FILES_PORT), settings.SANDBOX_TO_FILES);
  await forward(open(settings.SANDBOX_WECHAT_PORT), loopback(inner.sandbox));
  await forward(open(settings.SANDBOX_PAGE_PORT), loopback(inner.showroom));
}

function welcome({ demoUrl, consoleUrl, consoleLogins }: Stack): string {
  return [
    '',
    'The sandbox is ready.',
    `  Demo page   ${demoUrl}`,
    `  Console     ${consoleUrl} (its certificate is self-signed)`,
    ...consoleLogins.map(({ login, password }) => `    ${login.padEnd(10)}password ${password}`),
  ].join('\n');
}

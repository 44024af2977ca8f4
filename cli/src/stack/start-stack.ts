import { connectBus } from '#libs/messaging';
import { createLog } from '#libs/runtime';
import type { Supervisor } from '../processes/supervisor.js';
import { step } from '../progress.js';
import { ensurePrograms } from '../system/ensure-programs.js';
import { chooseConvertSandbox } from './convert-sandbox.js';
import { environmentsOf } from './environments.js';
import { openStores } from './open-stores.js';
import { checkHomeSuits, type OwnWeChat } from './own-wechat.js';
import { httpUrl, type Ports, reservePorts } from './ports.js';
import type { Platform } from './stack.js';
import { type Servers, startServers } from './start-servers.js';
import { startServices, waitForServices } from './start-services.js';

export interface StackOptions {
  readonly home: string;
  readonly split: boolean;
  readonly spareBoards: number;
  /** Its data need not survive a power cut, and it takes no default port. */
  readonly throwAway: boolean;
  /** In place of the sandbox. */
  readonly wechat?: OwnWeChat;
}

export interface StartedStack {
  readonly platform: Platform;
  readonly servers: Servers;
  readonly ports: Pick<Ports, 'showroom'>;
}

/** Every step can be repeated, so a first start and a later one are the same. */
export async function startStack(
  supervisor: Supervisor,
  options: StackOptions,
  interruption: AbortSignal,
): Promise<StartedStack> {
  const { home, split } = options;
  const run = <T>(title: string, work: () => Promise<T>): Promise<T> => {
    interruption.throwIfAborted();
    return step(title, work);
  };

  await checkHomeSuits(home, options.wechat);
  await ensurePrograms((line) => console.log(line));
  const convertSandbox = await chooseConvertSandbox((line) => console.log(line));
  const ports = await reservePorts(options.throwAway);
  const servers = await run('Start PostgreSQL, NATS, Mosquitto, the printers and the sandbox', () =>
    startServers(supervisor, options, ports),
  );

  const { bus, close } = await connectBus(
    { ...servers.hub, name: 'cli' },
    createLog('cli', 'silent'),
  );
  try {
    await run(`Start the services in ${split ? 'a process each' : 'one process'}`, async () => {
      const environments = await environmentsOf({ ...options, convertSandbox }, ports, servers);
      await startServices(supervisor, environments, split);
      await waitForServices(bus, interruption);
    });
    const addresses = {
      gatewayUrl: httpUrl(ports.gateway),
      adminUrl: httpUrl(ports.admin),
      sandboxUrl: httpUrl(ports.sandbox),
      mqttUrl: servers.broker.url,
      paymentUrl: httpUrl(ports.payment),
    };
    const demo = { ...options, addresses, servers };
    return { platform: await openStores(supervisor, bus, demo, interruption), servers, ports };
  } finally {
    await close();
  }
}

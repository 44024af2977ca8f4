import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import accepts from '@fastify/accepts';
import formbody from '@fastify/formbody';
import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';
import { connectBus } from '#libs/messaging';
import { createLog } from '#libs/runtime';
import { LOOPBACK } from '../processes/ports.js';
import type { Supervisor } from '../processes/supervisor.js';
import { PROJECT_ROOT } from '../project-root.js';
import type { StartedStack } from '../stack/start-stack.js';
import { addDeviceRoutes } from './devices/device.routes.js';
import { type Devices, demoDevices } from './devices/devices.js';
import { refuseStrangers } from './own-site.js';
import { addPageRoutes } from './page/page.routes.js';
import { answerWithProblem, Problem } from './problem.js';
import { proxyRoutes } from './proxy.routes.js';
import { addStickerRoutes } from './sticker.routes.js';

const WEB_BUILD = join(PROJECT_ROOT, 'apps/miniapp/dist/h5');
const ASSETS = [
  join(PROJECT_ROOT, 'cli/src/showroom/page/assets'),
  dirname(createRequire(import.meta.url).resolve('htmx.org')),
];

export interface Showroom {
  readonly url: string;
  close(): Promise<void>;
}

/** The demo page and the mini-program's web build. Unless `sandboxed`, real money is about. */
export async function startShowroom(
  supervisor: Supervisor,
  { platform, servers, ports }: StartedStack,
  { sandboxed }: { sandboxed: boolean },
): Promise<Showroom> {
  const { bus, close: closeBus } = await connectBus(
    { ...servers.hub, name: 'cli' },
    createLog('showroom', 'silent'),
  );
  // Stopping must not wait for a long poll.
  const app = Fastify({ forceCloseConnections: true });
  const close = async (): Promise<void> => {
    await Promise.all([app.close(), closeBus()]);
  };

  try {
    app.addHook('onRequest', refuseStrangers);
    app.setErrorHandler(answerWithProblem);
    app.setNotFoundHandler(() => {
      throw new Problem(404, 'route_not_found', 'There is nothing at this address.');
    });
    await app.register(accepts);
    await app.register(formbody);
    await app.register(fastifyStatic, {
      root: WEB_BUILD,
      prefix: '/app',
      redirect: true,
      dotfiles: 'ignore',
    });
    await app.register(fastifyStatic, {
      root: ASSETS,
      prefix: '/demo/assets/',
      decorateReply: false,
    });
    await app.register(proxyRoutes, {
      gatewayUrl: platform.gatewayUrl,
      sandboxUrl: sandboxed ? platform.sandboxUrl : undefined,
    });

    // With real money about, nobody may stop a paid job from here or read a customer's pages.
    const devices: Devices = sandboxed ? demoDevices(supervisor, servers, platform) : new Map();
    addStickerRoutes(app, bus);
    addDeviceRoutes(app, devices);
    addPageRoutes(app, { bus, devices, platform, sandboxed });
    return { url: await app.listen({ host: LOOPBACK, port: ports.showroom }), close };
  } catch (error) {
    await close();
    throw error;
  }
}

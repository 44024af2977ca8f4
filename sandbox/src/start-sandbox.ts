import { join } from 'node:path';
import Fastify from 'fastify';
import { addBoardRoutes } from './board/control.routes.js';
import { answerWithProblem, SandboxProblem } from './problem.js';
import { answerAsWeChat } from './wechat/pay-protocol.js';
import type { NewRsaKey } from './wechat/rsa-keys.js';
import { weChat } from './wechat/wechat.js';
import { addRobotRoutes } from './wecom/robot.routes.js';

const MAX_BODY_BYTES = 64 * 1024;
// Room for a 64-character refund number with every character percent-encoded.
const MAX_PATH_SEGMENT_LENGTH = 256;

export interface SandboxOptions {
  /** Holds all state. One sandbox at a time may use it. */
  dir: string;
  /** Any free port by default. */
  port?: number;
  /** How many times faster than WeChat it retries and refunds. At 60, a minute is a second. */
  speedUp?: number;
  /** Where the keys of merchants and certificates come from. By default it makes them. */
  newRsaKey?: NewRsaKey;
}

export interface Sandbox {
  url: string;
  close(): Promise<void>;
}

export async function startSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { dir, port = 0, speedUp = 60, newRsaKey } = options;
  const app = Fastify({
    logger: { level: 'warn' },
    bodyLimit: MAX_BODY_BYTES,
    routerOptions: { maxParamLength: MAX_PATH_SEGMENT_LENGTH },
    forceCloseConnections: true,
    // A malformed URL is refused before it reaches any route's own error handler.
    frameworkErrors: (error, request, reply) =>
      (request.url.startsWith('/v3/') ? answerAsWeChat : answerWithProblem)(error, request, reply),
  });
  app.removeContentTypeParser('text/plain');
  app.setErrorHandler(answerWithProblem);
  app.setNotFoundHandler(({ method, url }) => {
    throw new SandboxProblem(404, 'route_not_found', `The sandbox has no ${method} ${url}`);
  });
  app.get('/healthz', () => ({ status: 'ok' }));

  try {
    await app.register(weChat, { dir: join(dir, 'wechat'), speedUp, newRsaKey });
    addBoardRoutes(app, join(dir, 'boards'));
    addRobotRoutes(app, join(dir, 'robots'));
    return { url: await app.listen({ host: '127.0.0.1', port }), close: () => app.close() };
  } catch (error) {
    await app.close();
    throw error;
  }
}

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import replyFrom from '@fastify/reply-from';
import { execa } from 'execa';
import fastify from 'fastify';
import { startStack } from '#test/stack';
import type { Stack } from '../../cli/src/stack/stack.js';
import { SandboxClient } from '../../sandbox/src/sandbox-client.js';
import { consoleRoutes } from '../../services/admin/src/console/console.routes.js';

const CONSOLE_DIR = join(import.meta.dirname, '../../apps/console');

export interface Site extends Stack {
  readonly home: string;
  readonly sandbox: SandboxClient;
  stop(): Promise<unknown>;
}

/** A stack of its own, or the running one that `STACK_FILE` describes. */
export function openSite(): Promise<Site> {
  if (process.env.STACK_FILE) return attach(process.env.STACK_FILE);
  // Reconciliation waits until every event that was sent has been confirmed.
  return startStack({ env: { OUTBOX_CONFIRM_MS: '500' } });
}

/** Serves this checkout's console as `admin` would, in front of the running stack's API. */
async function attach(stackFile: string): Promise<Site> {
  const stack: Stack = JSON.parse(readFileSync(stackFile, 'utf8'));
  await execa('npm', ['run', '--silent', 'build'], {
    cwd: CONSOLE_DIR,
    env: { NODE_ENV: 'production' },
  });

  const server = fastify({ forceCloseConnections: true });
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', (_request, body, done) => done(null, body));
  await server.register(consoleRoutes, { buildDir: join(CONSOLE_DIR, 'dist') });
  await server.register(replyFrom, { base: stack.adminUrl, retryMethods: [] });
  server.all('/admin/*', (_request, reply) => reply.from());
  const origin = await server.listen({ host: '127.0.0.1', port: 0 });

  return {
    ...stack,
    home: dirname(stackFile),
    consoleUrl: `${origin}/console/`,
    sandbox: new SandboxClient(stack.sandboxUrl),
    stop: () => server.close(),
  };
}

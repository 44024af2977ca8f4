import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Ant Design writes its styles as the page runs.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

const HEADERS = {
  'content-security-policy': POLICY.join('; '),
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
};

const NOT_BUILT = 'The console has not been built. Run: node cli/bootstrap.js web\n';

/** Serves a build of apps/console at /console/. */
export async function consoleRoutes(
  fastify: FastifyInstance,
  { buildDir }: { buildDir: string },
): Promise<void> {
  fastify.addHook('onRequest', (_request, reply, done) => {
    reply.headers(HEADERS);
    done();
  });

  // An asset's name holds a hash of its content.
  await fastify.register(fastifyStatic, {
    root: join(buildDir, 'assets'),
    prefix: '/console/assets/',
    index: false,
    maxAge: '1y',
    immutable: true,
    preCompressed: true,
    suppressWarning: true,
  });

  // Every other path is a screen, which the page finds for itself.
  fastify.get('/console/*', (_request, reply) => {
    reply.header('cache-control', 'no-store');
    if (!existsSync(join(buildDir, 'index.html'))) return reply.status(503).send(NOT_BUILT);
    return reply.sendFile('index.html', buildDir, {
      cacheControl: false,
      etag: false,
      lastModified: false,
    });
  });

  for (const path of ['/', '/console']) {
    fastify.get(path, (_request, reply) => reply.redirect('/console/'));
  }
}

import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Log } from '#libs/runtime';
import { Activity } from './activity.js';
import type { Metrics } from './metrics.js';

/** A probe that says "not yet" has not failed anybody. */
const PROBES = new Set(['/healthz', '/readyz']);

/**
 * Counts each request and gives it an activity, named by the route's pattern since a URL may hold a
 * signature. A `traceparent` or `baggage` header is an outsider's word, and is never read.
 */
export function watchHttp(
  fastify: FastifyInstance,
  service: string,
  metrics: Metrics,
  log: Log,
): void {
  const activities = new WeakMap<FastifyRequest, Activity>();
  const requests = metrics.counter(
    {
      name: 'scanvend_http_requests_total',
      help: 'HTTP requests that were answered, other than probes.',
      labelNames: ['status'],
    },
    ['2xx', '3xx', '4xx', '5xx'].map((status) => ({ status })),
  );

  // Not sooner: reading the body would lose the context.
  fastify.addHook('preHandler', (request, _reply, done) => {
    const { method } = request;
    const name = `${method} ${routeOf(request)}`;
    const quiet = method === 'GET' || method === 'HEAD';
    const activity = new Activity({ service, log, name, kind: 'request', quiet });
    activities.set(request, activity);
    activity.enter(done);
  });

  // Unlike `onResponse`, this also runs for a caller that has hung up.
  fastify.addHook('onSend', (request, { statusCode: status }, _payload, done) => {
    if (!PROBES.has(routeOf(request))) requests.inc({ status: `${Math.floor(status / 100)}xx` });
    const activity = activities.get(request);
    if (activity && status >= 500) activity.failure = String(status);
    activity?.end();
    done();
  });
}

function routeOf(request: FastifyRequest): string {
  return request.routeOptions.url ?? 'unknown';
}

import type { ThrottlerModuleOptions } from '@nestjs/throttler';
import type { FastifyRequest } from 'fastify';
import { IntegerSetting } from '#libs/runtime';

export function RateLimitSetting(): PropertyDecorator {
  return IntegerSetting('RATE_LIMIT_PER_MINUTE', 1, 100_000_000);
}

export const DEFAULT_RATE_LIMIT_PER_MINUTE = 1_200;

/** One allowance for each client, over all routes, counted in each replica. */
export function rateLimit(
  perMinute: number,
  clientOf: (request: FastifyRequest) => string = (request) => request.ip,
): ThrottlerModuleOptions {
  return {
    throttlers: [{ limit: perMinute, ttl: 60_000 }],
    getTracker: (request) => clientOf(request as FastifyRequest),
    generateKey: (_context, client) => client,
    errorMessage: `The limit is ${perMinute} requests a minute. Retry-After says how long to wait.`,
  };
}

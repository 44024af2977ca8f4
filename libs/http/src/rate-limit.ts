import type { ExecutionContext } from '@nestjs/common';
import type { ThrottlerModuleOptions } from '@nestjs/throttler';
import type { FastifyRequest } from 'fastify';
import { IntegerSetting } from '#libs/runtime';

export function RateLimitSetting(): PropertyDecorator {
  return IntegerSetting('RATE_LIMIT_PER_MINUTE', 1, 100_000_000);
}

export const DEFAULT_RATE_LIMIT_PER_MINUTE = 1_200;

/** Whom a request is counted against, and how many that client may make. */
export interface Allowance {
  readonly client: string;
  readonly perMinute: number;
}

/** One allowance for each address, over all routes, counted in each replica. */
export function rateLimit(perMinute: number): ThrottlerModuleOptions {
  return rateLimitBy((request) => ({ client: request.ip, perMinute }));
}

/** The same for clients of several kinds. */
export function rateLimitBy(
  allowanceOf: (request: FastifyRequest) => Allowance,
): ThrottlerModuleOptions {
  // The throttler asks for the limit and the client apart, and both must come from one answer.
  const answers = new WeakMap<FastifyRequest, Allowance>();
  const of = (context: ExecutionContext): Allowance => {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const allowance = answers.get(request) ?? allowanceOf(request);
    answers.set(request, allowance);
    return allowance;
  };
  return {
    throttlers: [{ limit: (context) => of(context).perMinute, ttl: 60_000 }],
    getTracker: (_request, context) => of(context).client,
    generateKey: (_context, client) => client,
    errorMessage: (_context, { limit }) =>
      `The limit is ${limit} requests a minute. Retry-After says how long to wait.`,
  };
}

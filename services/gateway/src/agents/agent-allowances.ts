import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { type Allowance, bearerToken } from '#libs/http';
import { sha256Hex } from '#libs/runtime';
import { GatewaySettings } from '../config.js';

/**
 * Requests are counted before their token is checked, since the check costs a query. So a token has
 * an allowance of its own only once it has proved real; else each made-up one would get a new one.
 */
@Injectable()
export class AgentAllowances {
  /** One hash for each real agent at most. It admits nobody, and losing it costs nothing. */
  private readonly proven = new Set<string>();

  constructor(private readonly settings: GatewaySettings) {}

  grant(token: string): void {
    this.proven.add(sha256Hex(token));
  }

  /** Undefined on the customers' routes, whose allowances are apart from all of these. */
  of(request: FastifyRequest): Allowance | undefined {
    const { agentRateLimitPerMinute, enrolRateLimitPerMinute, rateLimitPerMinute } = this.settings;
    const route = request.routeOptions.url ?? '';
    if (!route.startsWith('/v1/agent/')) return undefined;
    if (route === '/v1/agent/enrol') {
      return { client: `enrolment from ${request.ip}`, perMinute: enrolRateLimitPerMinute };
    }
    const hash = sha256Hex(bearerToken(request) ?? '');
    return this.proven.has(hash)
      ? { client: `agent ${hash}`, perMinute: agentRateLimitPerMinute }
      : { client: `unproven agent at ${request.ip}`, perMinute: rateLimitPerMinute };
  }
}

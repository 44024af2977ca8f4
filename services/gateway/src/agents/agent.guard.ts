import {
  applyDecorators,
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
  UseGuards,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { Enrolment, present, type Refusal } from '#libs/contracts';
import { bearerToken, Problem, unwrap } from '#libs/http';
import { Bus, type StoreCaller } from '#libs/messaging';
import { Anonymous } from '../sessions/customer.guard.js';
import { AgentAllowances } from './agent-allowances.js';

type AgentRequest = FastifyRequest & { agent?: StoreCaller };

/** The routes take an agent's token in place of a customer's. */
export function AgentsOnly(): ClassDecorator {
  return applyDecorators(Anonymous(), UseGuards(AgentGuard));
}

export const CurrentAgent = createParamDecorator((_: unknown, context: ExecutionContext) =>
  present(context.switchToHttp().getRequest<AgentRequest>().agent),
);

/** Asks at every request, so that a revocation holds at once in every replica. */
@Injectable()
export class AgentGuard implements CanActivate {
  private readonly asking = new Map<string, Promise<StoreCaller | Refusal>>();

  constructor(
    private readonly bus: Bus,
    private readonly allowances: AgentAllowances,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<AgentRequest>();
    const token = bearerToken(request);
    if (token === undefined) {
      throw new Problem(401, 'unknown_agent', `Send "Authorization: Bearer <the agent's token>".`);
    }
    request.agent = unwrap(await this.identify(token));
    this.allowances.grant(token);
    return true;
  }

  /** A burst of requests shares one question, so it cannot crowd out those about other agents. */
  private identify(token: string): Promise<StoreCaller | Refusal> {
    const answer =
      this.asking.get(token) ??
      this.bus.call(Enrolment.identifyAgent, { token }).finally(() => this.asking.delete(token));
    this.asking.set(token, answer);
    return answer;
  }
}

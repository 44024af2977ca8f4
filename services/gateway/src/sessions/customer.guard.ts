import {
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { present } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { type Identity, SessionTokens } from './session-tokens.js';

type CustomerRequest = FastifyRequest & { customer?: Identity };

/** A route or controller for those who are not customers. Every other needs a customer's token. */
export const Anonymous = Reflector.createDecorator<undefined, true>({ transform: () => true });

export const CurrentCustomer = createParamDecorator((_: unknown, context: ExecutionContext) =>
  present(context.switchToHttp().getRequest<CustomerRequest>().customer),
);

@Injectable()
export class CustomerGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly tokens: SessionTokens,
  ) {}

  canActivate(context: ExecutionContext): boolean {
    const targets = [context.getHandler(), context.getClass()];
    if (this.reflector.getAllAndOverride<true | undefined>(Anonymous.KEY, targets)) return true;
    const request = context.switchToHttp().getRequest<CustomerRequest>();
    request.customer = unwrap(this.tokens.identify(request));
    return true;
  }
}

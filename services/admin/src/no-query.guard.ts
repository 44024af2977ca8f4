import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Problem } from '#libs/http';

/** For a route that reads no query. Ignoring `?dryRun=true` would do the real thing. */
@Injectable()
export class NoQuery implements CanActivate {
  canActivate(context: ExecutionContext): boolean {
    const { query } = context.switchToHttp().getRequest<{ query: object }>();
    const [name] = Object.keys(query);
    if (name === undefined) return true;
    throw new Problem(400, 'invalid_request', `${name} is not a known field.`);
  }
}

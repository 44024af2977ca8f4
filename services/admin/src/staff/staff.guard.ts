import {
  applyDecorators,
  type CanActivate,
  createParamDecorator,
  type ExecutionContext,
  Injectable,
  SetMetadata,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiBearerAuth, ApiExtension } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Catalog, present } from '#libs/contracts';
import { bearerToken, Problem, unwrap } from '#libs/http';
import { Bus, Database } from '#libs/messaging';
import { AdminSettings } from '../config.js';
import type { Caller, Role } from './scope.rules.js';
import { type Bearer, useToken } from './sessions/session.queries.js';

type StaffRequest = FastifyRequest & { staff?: Caller; bearer?: Bearer };

const TENANT_HEADER = 'scanvend-tenant';

const AllowedRoles = Reflector.createDecorator<Role[]>();

/** Opens a route to these roles. A route without it is closed to everyone. */
export function Roles(...roles: Role[]): MethodDecorator {
  return applyDecorators(AllowedRoles(roles), ApiBearerAuth(), ApiExtension('x-roles', roles));
}

/** Opens a route to those who have no token. */
export function Public(): MethodDecorator {
  return SetMetadata(Public, true);
}

/**
 * Opens a route to a session whose one-time password has not been replaced yet. Such a route is about
 * the account alone, and has `CurrentBearer` but no `CurrentStaff`.
 */
export function BeforePasswordChange(): MethodDecorator {
  return SetMetadata(BeforePasswordChange, true);
}

export function staffOf(context: ExecutionContext): Caller {
  return present(context.switchToHttp().getRequest<StaffRequest>().staff);
}

export const CurrentStaff = createParamDecorator((_: unknown, context: ExecutionContext) =>
  staffOf(context),
);

/** The account as it is stored, and the token that the request came with. */
export const CurrentBearer = createParamDecorator((_: unknown, context: ExecutionContext) =>
  present(context.switchToHttp().getRequest<StaffRequest>().bearer),
);

/** Reads the account for every request, so that a change to it holds at once on every replica. */
@Injectable()
export class StaffGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly settings: AdminSettings,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const route = context.getHandler();
    if (this.reflector.get<true | undefined>(Public, route)) return true;

    const request = context.switchToHttp().getRequest<StaffRequest>();
    const staff = await this.identify(request);
    const roles = this.reflector.get<Role[] | undefined>(AllowedRoles.KEY, route);
    if (!roles?.includes(staff.role)) {
      throw new Problem(403, 'role_forbidden', `This route is closed to the role ${staff.role}.`);
    }
    const exempt = this.reflector.get<true | undefined>(BeforePasswordChange, route);
    if (staff.mustChangePassword && !exempt) {
      const detail = 'Replace the one-time password first, with PUT /admin/v1/me/password.';
      throw new Problem(403, 'password_change_required', detail);
    }
    request.bearer = staff;
    // A reseller's reach comes from the catalog, and logging out must not wait for that.
    if (!exempt) request.staff = await this.confine(staff, request);
    return true;
  }

  private async confine(staff: Bearer, { headers }: FastifyRequest): Promise<Caller> {
    const { id, name, role, storeIds, resellerId } = staff;
    // A platform admin may choose to work in one tenant. Nobody else has a choice.
    const tenantId = staff.tenantId ?? headers[TENANT_HEADER]?.toString() ?? null;
    const caller = { id, name, role, tenantId, storeIds, resellerIds: null };
    if (resellerId === null) return caller;

    const top = { tenantId: present(staff.tenantId), resellerId };
    const subtree = unwrap(await this.bus.call(Catalog.getSubtree, top));
    return { ...caller, storeIds: subtree.storeIds, resellerIds: subtree.resellerIds };
  }

  private async identify(request: FastifyRequest): Promise<Bearer> {
    const token = bearerToken(request);
    if (token === undefined) {
      throw new Problem(401, 'token_missing', 'Send "Authorization: Bearer <staff token>".');
    }
    const bearer = await useToken(this.database, token, this.settings.sessionIdleSeconds);
    if (bearer) return bearer;
    throw new Problem(401, 'token_invalid', 'This token is unknown, expired or revoked.');
  }
}

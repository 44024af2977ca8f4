import {
  applyDecorators,
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  UseGuards,
  UseInterceptors,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiExtension, ApiResponse } from '@nestjs/swagger';
import { mergeMap, type Observable } from 'rxjs';
import { ProblemDocument } from '#libs/http';
import { Database } from '#libs/messaging';
import { NoQuery } from '../no-query.guard.js';
import { staffOf } from '../staff/staff.guard.js';
import { insertAttempt } from './audit.queries.js';
import { Auditor } from './auditor.js';
import type { Plan, PlanDecorator } from './plan.js';

const Action = Reflector.createDecorator<string>();

@Injectable()
class AuditedInterceptor implements NestInterceptor<Plan<object>, object> {
  constructor(
    private readonly reflector: Reflector,
    private readonly database: Database,
    private readonly auditor: Auditor,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler<Plan<object>>): Observable<object> {
    const action = this.reflector.get(Action, context.getHandler());
    return next.handle().pipe(
      mergeMap(async (plan) => {
        const attempt = { staff: staffOf(context), action, target: plan.target, ...plan.grounds };
        const entryId = await insertAttempt(this.database, attempt);
        return this.auditor.perform(plan, entryId, 'Send the request again to finish it.');
      }),
    );
  }
}

/** For a change that is safe to repeat and needs no confirmation. The method returns a `Plan`. */
export function Audited(action: string): PlanDecorator {
  return applyDecorators(
    Action(action),
    ApiExtension('x-audited', action),
    UseGuards(NoQuery),
    UseInterceptors(AuditedInterceptor),
    ApiResponse({
      status: 503,
      type: ProblemDocument,
      description: 'It may be half done. The same request finishes it',
    }),
  );
}

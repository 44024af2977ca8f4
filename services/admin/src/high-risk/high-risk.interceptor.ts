import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  type Type,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyRequest } from 'fastify';
import { mergeMap, type Observable } from 'rxjs';
import { Problem, unwrap, validationPipe } from '#libs/http';
import { Database } from '#libs/messaging';
import { type Attempt, insertAttempt } from '../audit/audit.queries.js';
import { Auditor } from '../audit/auditor.js';
import type { Plan } from '../audit/plan.js';
import { AdminSettings } from '../config.js';
import { staffOf } from '../staff/staff.guard.js';
import { type Intent, issueConfirmation, spendConfirmation } from './confirmations.js';
import type { HighRiskRequest } from './high-risk.dto.js';

export const HighRiskRoute = Reflector.createDecorator<{
  action: string;
  body: Type<HighRiskRequest>;
}>();

@Injectable()
export class HighRiskInterceptor implements NestInterceptor<Plan<object>, object> {
  private readonly validation = validationPipe();

  constructor(
    private readonly reflector: Reflector,
    private readonly database: Database,
    private readonly settings: AdminSettings,
    private readonly auditor: Auditor,
  ) {}

  async intercept(
    context: ExecutionContext,
    next: CallHandler<Plan<object>>,
  ): Promise<Observable<object>> {
    const { action, body: metatype } = this.reflector.get(HighRiskRoute, context.getHandler());
    const { params, body } = context.switchToHttp().getRequest<FastifyRequest>();
    const valid: unknown = await this.validation.transform(body, { type: 'body', metatype });
    const { confirmation, ...fields } = valid as HighRiskRequest;

    return next.handle().pipe(
      mergeMap(async (plan) => {
        const { target, effect } = plan;
        const input = { params, fields };
        const intent = { staff: staffOf(context), action, target, input, effect };
        if (confirmation === undefined) throw await this.askToConfirm(intent);

        const { reason, evidence } = fields;
        const entryId = await this.begin({ ...intent, reason, evidence }, confirmation);
        return this.auditor.perform(plan, entryId, 'Check before trying again.');
      }),
    );
  }

  private async askToConfirm(intent: Intent): Promise<Problem> {
    const ttlSeconds = this.settings.confirmationTtlSeconds;
    const issued = await issueConfirmation(this.database, intent, ttlSeconds);
    const { action, target, effect } = intent;
    return new Problem(
      428,
      'confirmation_required',
      'Nothing has changed yet. To go ahead, add "confirmation" to the body and send it again.',
      { ...issued, action, target: { type: target.type, id: target.id }, effect },
    );
  }

  /** Commits before the owner is asked, so the attempt is on record whatever dies afterwards. */
  private async begin(attempt: Intent & Attempt, confirmation: string): Promise<string> {
    return unwrap(
      await this.database.transaction(
        async (tx) =>
          (await spendConfirmation(tx, attempt, confirmation)) ?? insertAttempt(tx, attempt),
      ),
    );
  }
}

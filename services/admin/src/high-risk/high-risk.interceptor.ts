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
import { Refusal } from '#libs/contracts';
import { Problem, unwrap, validationPipe } from '#libs/http';
import { Database } from '#libs/messaging';
import { Log } from '#libs/runtime';
import {
  type Attempt,
  type Change,
  insertAttempt,
  insertOutcome,
  type Outcome,
  type Target,
} from '../audit/audit.queries.js';
import { AdminSettings } from '../config.js';
import { staffOf } from '../staff/staff.guard.js';
import { type Intent, issueConfirmation, spendConfirmation } from './confirmations.js';
import type { HighRiskRequest } from './high-risk.dto.js';

export interface Plan<Reply> {
  readonly target: Target;
  /** Asks the owner. It runs at most once for each confirmation. */
  perform(): Promise<(Change & { readonly reply: Reply }) | Refusal>;
}

export const HighRiskRoute = Reflector.createDecorator<{
  action: string;
  body: Type<HighRiskRequest>;
}>();

const OUTCOME_UNKNOWN = 'The action was cut short, and may or may not have happened.';

@Injectable()
export class HighRiskInterceptor implements NestInterceptor<Plan<object>, object> {
  private readonly validation = validationPipe();

  constructor(
    private readonly reflector: Reflector,
    private readonly database: Database,
    private readonly settings: AdminSettings,
    private readonly log: Log,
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
        const { target } = plan;
        const intent = { staff: staffOf(context), action, target, input: { params, fields } };
        if (confirmation === undefined) throw await this.askToConfirm(intent);

        const entryId = await this.begin({ ...intent, reason: fields.reason }, confirmation);
        return this.perform(plan, entryId);
      }),
    );
  }

  private async askToConfirm(intent: Intent): Promise<Problem> {
    const ttlSeconds = this.settings.confirmationTtlSeconds;
    const issued = await issueConfirmation(this.database, intent, ttlSeconds);
    const { action, target } = intent;
    return new Problem(
      428,
      'confirmation_required',
      'Nothing has changed yet. To go ahead, add "confirmation" to the body and send it again.',
      { ...issued, action, target: { type: target.type, id: target.id } },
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

  private async perform(plan: Plan<object>, entryId: string): Promise<object> {
    const result = await plan.perform().catch(async (err: unknown) => {
      this.log.error({ err, entryId }, 'A high-risk action was cut short');
      await this.finish(entryId, { outcome: 'unknown', detail: OUTCOME_UNKNOWN });
      throw new Problem(503, 'outcome_unknown', `${OUTCOME_UNKNOWN} Check before trying again.`);
    });

    if (result instanceof Refusal) {
      await this.finish(entryId, { outcome: 'refused', detail: result.message });
      throw Problem.of(result);
    }
    const { before, after, reply } = result;
    await this.finish(entryId, { outcome: 'succeeded', before, after });
    return reply;
  }

  /** Never throws: an error in place of the owner's answer would invite doing it a second time. */
  private async finish(entryId: string, outcome: Outcome): Promise<void> {
    await insertOutcome(this.database, entryId, outcome).catch((err: unknown) => {
      this.log.error({ err, entryId, ...outcome }, 'An outcome is missing from the audit log');
    });
  }
}

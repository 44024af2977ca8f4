import { applyDecorators, HttpCode, type Type, UseGuards, UseInterceptors } from '@nestjs/common';
import { ApiBody, ApiExtension, ApiResponse } from '@nestjs/swagger';
import { ProblemDocument } from '#libs/http';
import type { PlanDecorator } from '../audit/plan.js';
import { NoQuery } from '../no-query.guard.js';
import { ConfirmationRequired, HighRiskRequest } from './high-risk.dto.js';
import { HighRiskInterceptor, HighRiskRoute } from './high-risk.interceptor.js';

/**
 * Demands a reason and a second confirmation, and writes the audit log.
 *
 * The method runs for both requests. It checks the input and the caller's scope, changes nothing,
 * and returns a `Plan`, which is performed only for the confirmed one.
 */
export function HighRisk(
  action: string,
  body: Type<HighRiskRequest> = HighRiskRequest,
): PlanDecorator {
  return applyDecorators(
    HighRiskRoute({ action, body }),
    UseGuards(NoQuery),
    UseInterceptors(HighRiskInterceptor),
    HttpCode(200),
    ApiExtension('x-high-risk', action),
    ApiBody({ type: body }),
    ApiResponse({
      status: 428,
      type: ConfirmationRequired,
      description: 'confirmation_required: nothing has changed yet',
    }),
    ApiResponse({
      status: 503,
      type: ProblemDocument,
      description: 'With the code outcome_unknown, the action may have happened',
    }),
  );
}

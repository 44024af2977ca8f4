import { Controller } from '@nestjs/common';
import {
  type Answer,
  type ExpediteRequest,
  type ExpediteResponse,
  Payments,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { PaymentSettings } from '../config.js';
import { FollowAttempts } from './follow-attempts.js';
import { bringForward } from './payment.queries.js';
import { ORDER_NO } from './payment.rules.js';

/** A hint: one statement, which writes at most once between two queries. */
@Controller()
export class Expedite {
  constructor(
    private readonly database: Database,
    private readonly followAttempts: FollowAttempts,
    private readonly settings: PaymentSettings,
  ) {}

  @OnCall(Payments.expedite)
  async handle({ orderNo }: ExpediteRequest): Promise<Answer<ExpediteResponse>> {
    if (!ORDER_NO.test(orderNo)) return {};
    const isDue = await bringForward(this.database, orderNo, this.settings.pollExpeditedMs);
    if (isDue) this.followAttempts.wake();
    return {};
  }
}

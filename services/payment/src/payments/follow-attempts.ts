import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { FollowUp } from '../follow-up/follow-up.js';
import type { Claim } from '../follow-up/watch.queries.js';
import { CheckAttempt } from './check-attempt.js';
import { Attempt, Payment } from './payment.entity.js';

/** Finds the payments whose notification was lost, and closes the attempts that are not needed. */
@Injectable()
export class FollowAttempts extends FollowUp {
  constructor(
    private readonly checkAttempt: CheckAttempt,
    database: Database,
    settings: PaymentSettings,
    log: Log,
  ) {
    super('attempt', database, settings, log);
  }

  protected async follow({ key: outTradeNo, isOverdue }: Claim): Promise<void> {
    const { manager } = this.database;
    const attempt = await manager.findOneByOrFail(Attempt, { outTradeNo });
    const { state } = await manager.findOneByOrFail(Payment, { orderNo: attempt.orderNo });
    const close = attempt.state === 'pending' && state !== 'open';
    await this.checkAttempt.run(attempt, { close, isOverdue });
  }
}

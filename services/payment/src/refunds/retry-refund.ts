import { Controller } from '@nestjs/common';
import {
  type Answer,
  Payments,
  Refusal,
  type RetryRefundRequest,
  type RetryRefundResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { watch } from '../follow-up/watch.queries.js';
import { FollowRefunds } from './follow-refunds.js';
import { lockRefund, renumber } from './record-refund.js';
import { findRefund } from './refund.queries.js';
import { REFUND_NOT_FOUND, summaryOf } from './show-refunds.js';

/** Safe to repeat: only a closed number is replaced, and its replacement is not closed. */
@Controller()
export class RetryRefund {
  constructor(
    private readonly database: Database,
    private readonly followRefunds: FollowRefunds,
  ) {}

  @OnCall(Payments.retryRefund)
  async handle(request: RetryRefundRequest): Promise<Answer<RetryRefundResponse>> {
    const found = await findRefund(this.database, request);
    if (!found) return REFUND_NOT_FOUND;

    return this.database.transaction(async (tx) => {
      const refund = await lockRefund(tx, found);
      if (refund.state === 'succeeded') {
        return Refusal.conflict('already_refunded', 'WeChat has already paid this refund.');
      }
      tx.record(refund.orderNo, 'refund_retried', `Staff asked for ${refund.refundNo} again`);
      if (refund.state === 'closed') await renumber(tx, refund);
      else await watch(tx, 'refund', refund.refundNo);
      tx.afterCommit(() => this.followRefunds.wake());
      return { refund: summaryOf(await lockRefund(tx, found)) };
    });
  }
}

import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { FollowUp } from '../follow-up/follow-up.js';
import type { Claim } from '../follow-up/watch.queries.js';
import { Accounts } from '../merchants/accounts.js';
import type { Outcome } from '../wechat/outcome.rules.js';
import { flagRefund, lockRefund, recordRefund } from './record-refund.js';
import { Refund } from './refund.entity.js';
import type { RefundReport } from './refund.rules.js';

/** Sends a refund, always under the same number, until WeChat has it; then asks until it ends. */
@Injectable()
export class FollowRefunds extends FollowUp {
  constructor(
    private readonly accounts: Accounts,
    database: Database,
    settings: PaymentSettings,
    log: Log,
  ) {
    super('refund', database, settings, log);
  }

  protected async follow({ key: refundNo, isOverdue }: Claim): Promise<void> {
    const asked = await this.database.manager.findOneByOrFail(Refund, { refundNo });
    const outcome = await this.ask(asked);
    if (outcome.kind === 'unknown') {
      const { orderNo } = asked;
      this.log.warn({ orderNo, refundNo, reason: outcome.reason }, 'A refund got no answer');
    }

    await this.database.transaction(async (tx) => {
      const refund = await lockRefund(tx, asked);
      if (outcome.kind === 'answered') {
        await recordRefund(tx, refund, outcome.reply);
        return;
      }
      // A notification has brought newer word than this failure.
      if (refund.state !== asked.state) return;

      if (outcome.kind === 'refused') {
        await flagRefund(tx, refund, 'refund_stuck', `WeChat refuses it: ${outcome.reason}`);
      } else if (refund.state === 'owed' && isOverdue) {
        await flagRefund(tx, refund, 'refund_stuck', `WeChat gives no answer: ${outcome.reason}`);
      }
    });
  }

  private async ask({
    mchId,
    state,
    request,
    outRefundNo,
  }: Refund): Promise<Outcome<RefundReport>> {
    const client = await this.accounts.clientOf(mchId);
    if (state !== 'owed') return client.queryRefund(outRefundNo);

    const sent = await client.refund(request);
    if (sent.kind !== 'refused') return sent;
    // An earlier send, whose reply was lost, may have been accepted.
    const found = await client.queryRefund(outRefundNo);
    return found.kind === 'answered' ? found : sent;
  }
}

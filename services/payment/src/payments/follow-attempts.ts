import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { FollowUp } from '../follow-up/follow-up.js';
import type { Claim } from '../follow-up/watch.queries.js';
import { Accounts } from '../merchants/accounts.js';
import { isRefusedWith } from '../wechat/outcome.rules.js';
import { Attempt, Payment } from './payment.entity.js';
import { lockAttempt } from './payment.queries.js';
import { closeAttempt, flagAttempt, recordTrade } from './record-trade.js';

/** Finds the payments whose notification was lost, and closes the attempts of expired orders. */
@Injectable()
export class FollowAttempts extends FollowUp {
  constructor(
    private readonly accounts: Accounts,
    database: Database,
    settings: PaymentSettings,
    log: Log,
  ) {
    super('attempt', database, settings, log);
  }

  protected async follow({ key: outTradeNo, isOverdue }: Claim): Promise<void> {
    const { manager } = this.database;
    const asked = await manager.findOneByOrFail(Attempt, { outTradeNo });
    const { orderNo, mchId } = asked;
    const { state } = await manager.findOneByOrFail(Payment, { orderNo });
    const client = await this.accounts.clientOf(mchId);

    const closing = state === 'open' ? undefined : await client.close(outTradeNo);
    if (closing?.kind === 'answered') {
      return this.database.transaction(async (tx) =>
        closeAttempt(tx, await lockAttempt(tx, asked)),
      );
    }

    // The code with which WeChat refuses to close a paid order is not documented, so always ask.
    const outcome = await client.query(outTradeNo);
    if (outcome.kind === 'unknown') {
      this.log.warn({ orderNo, reason: outcome.reason }, 'A payment query got no answer');
    }
    await this.database.transaction(async (tx) => {
      const locked = await lockAttempt(tx, asked);
      if (outcome.kind === 'answered') {
        const verdict = await recordTrade(tx, locked, outcome.reply, 'query');
        if (verdict.kind !== 'no_news') return;
      }
      if (locked.attempt.state !== 'pending') return;

      if (isRefusedWith(outcome, 'ORDER_NOT_EXIST') && asked.prepayId === null) {
        // The prepay never arrived, unless it has done so since we asked.
        if (locked.attempt.prepayId === null) await closeAttempt(tx, locked);
      } else if (outcome.kind === 'refused') {
        await flagAttempt(tx, locked, 'payment_stuck', `WeChat refuses queries: ${outcome.reason}`);
      } else if (closing && isOverdue) {
        await flagAttempt(tx, locked, 'payment_stuck', `It cannot be closed: ${closing.reason}`);
      }
    });
  }
}

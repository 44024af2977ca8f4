import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { FollowUp } from '../follow-up/follow-up.js';
import { type Claim, watch } from '../follow-up/watch.queries.js';
import { Accounts } from '../merchants/accounts.js';
import { countForgotten } from '../restore/forgotten-refund.js';
import { isRefusedWith, type Outcome } from '../wechat/outcome.rules.js';
import type { PayClient } from '../wechat/pay-client.js';
import { flagRefund, lockRefund, recordRefund } from './record-refund.js';
import { Refund } from './refund.entity.js';
import { takeGap } from './refund.queries.js';
import { numbersOf, type RefundReport } from './refund.rules.js';

const HOUR_MS = 3_600_000;

/** A refund to a bank card takes up to three working days. */
const SLOW_AFTER_MS = 7 * 24 * HOUR_MS;

const WILL_NOT_PASS_SOON = ['PARAM_ERROR', 'RULE_LIMIT', 'TRADE_ERROR', 'USER_ACCOUNT_ABNORMAL'];

/** Sends a refund, under the same number, until WeChat has it; then asks until it ends. */
@Injectable()
export class FollowRefunds extends FollowUp {
  private readonly gapMs: number;

  constructor(
    private readonly accounts: Accounts,
    database: Database,
    settings: PaymentSettings,
    log: Log,
  ) {
    super('refund', database, settings, log);
    this.gapMs = settings.refundGapMs;
  }

  protected async follow({ key: refundNo, isOverdue }: Claim): Promise<void> {
    const asked = await this.database.manager.findOneByOrFail(Refund, { refundNo });
    const client = await this.accounts.clientOf(asked.mchId);
    const outcome =
      asked.state === 'owed'
        ? ((await findUnclosed(client, asked)) ?? (await this.send(client, asked)))
        : await client.queryRefund(asked.outRefundNo);
    if (outcome === 'too_soon') return;
    if (outcome.kind === 'unknown') {
      const { orderNo } = asked;
      this.log.warn({ orderNo, refundNo, reason: outcome.reason }, 'A refund got no answer');
    }

    await this.database.transaction(async (tx) => {
      const refund = await lockRefund(tx, asked);
      if (outcome.kind === 'answered') {
        if (await countForgotten(tx, refund, outcome.reply)) return;
        const { kind } = await recordRefund(tx, refund, outcome.reply);
        const isSlow = Date.now() - refund.createdAt.getTime() > SLOW_AFTER_MS;
        if (kind === 'no_news' && refund.state === 'processing' && isSlow) {
          await flagRefund(tx, refund, 'refund_stuck', 'It is still PROCESSING after a week');
        }
        if (kind === 'no_news' && refund.state === 'closed') {
          // Reconciliation wanted one more look. The next try is still for a person to ask for.
          await tx.manager.update(Refund, { refundNo }, { dueAt: null });
        }
        return;
      }
      // A notification has brought newer word than this failure.
      if (refund.state !== asked.state || refund.tries !== asked.tries) return;

      if (outcome.kind === 'refused') {
        await flagRefund(tx, refund, 'refund_stuck', `WeChat refuses it: ${outcome.reason}`);
        if (isRefusedWith(outcome, ...WILL_NOT_PASS_SOON))
          await watch(tx, 'refund', refundNo, HOUR_MS);
      } else if (refund.state !== 'succeeded' && isOverdue) {
        await flagRefund(tx, refund, 'refund_stuck', `WeChat gives no answer: ${outcome.reason}`);
      }
    });
  }

  private async send(
    client: PayClient,
    refund: Refund,
  ): Promise<Outcome<RefundReport> | 'too_soon'> {
    if (!(await takeGap(this.database, refund, this.gapMs))) return 'too_soon';

    let outcome = await client.refund(refund.request);
    if (outcome.kind === 'refused') {
      // An earlier send, whose reply was lost, may have been accepted.
      const found = await client.queryRefund(refund.outRefundNo);
      if (found.kind === 'answered') outcome = found;
    }
    // WeChat counts the gap from when it accepts a refund, so a refused one holds up no other.
    await takeGap(this.database, refund, outcome.kind === 'refused' ? 0 : this.gapMs);
    return outcome;
  }
}

/** A new number is sent only straight after WeChat has said again that all before it are closed. */
async function findUnclosed(
  client: PayClient,
  refund: Refund,
): Promise<Outcome<RefundReport> | undefined> {
  const former = numbersOf(refund).slice(0, -1);
  const outcomes = await Promise.all(former.map((number) => client.queryRefund(number)));
  const found = outcomes.find((one) => one.kind !== 'answered' || one.reply.status !== 'CLOSED');
  if (found?.kind !== 'answered' || found.reply.status === 'SUCCESS') return found;
  const { outRefundNo, status } = found.reply;
  return { kind: 'unknown', reason: `${outRefundNo} was CLOSED and is now ${status}` };
}

import { Controller } from '@nestjs/common';
import {
  type Answer,
  Payments,
  type PrepayRequest,
  type PrepayResponse,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall, type Transaction } from '#libs/messaging';
import { formatYuan } from '#libs/money';
import { Log } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { watch } from '../follow-up/watch.queries.js';
import { Accounts } from '../merchants/accounts.js';
import { MerchantAlerts } from '../merchants/merchant-alerts.js';
import type { Failure } from '../wechat/outcome.rules.js';
import { beginAttempt } from './begin-attempt.js';
import { CheckAttempt } from './check-attempt.js';
import { Attempt } from './payment.entity.js';
import { lockAttempt } from './payment.queries.js';
import { checkPrepay, isNumberSpent, MAX_ATTEMPTS, WECHAT_UNAVAILABLE } from './payment.rules.js';

/** Commits the attempt, calls WeChat, commits the prepay id, and only then gives it out. */
@Controller()
export class Prepay {
  constructor(
    private readonly database: Database,
    private readonly accounts: Accounts,
    private readonly checkAttempt: CheckAttempt,
    private readonly alerts: MerchantAlerts,
    private readonly settings: PaymentSettings,
    private readonly log: Log,
  ) {}

  @OnCall(Payments.prepay)
  async handle(request: PrepayRequest): Promise<Answer<PrepayResponse>> {
    const invalid = checkPrepay(request);
    if (invalid) return invalid;

    // Each turn records what WeChat says about the pending attempt, and the next sees what is left.
    let asked: string | undefined;
    for (let turn = 0; turn <= MAX_ATTEMPTS; turn++) {
      const attempt = await this.database.transaction((tx) =>
        beginAttempt(tx, request, this.settings.publicUrl),
      );
      if (attempt instanceof Refusal) return attempt;
      if (attempt.outTradeNo === asked) return this.giveOut(attempt);
      asked = attempt.outTradeNo;

      if (attempt.prepayId === null) {
        const refusal = await this.send(attempt, request.tenantId);
        if (refusal) return refusal;
      } else {
        // The customer may be back because WeChat would not take their money.
        await this.checkAttempt.run(attempt);
      }
    }
    return WECHAT_UNAVAILABLE;
  }

  private async giveOut({
    mchId,
    appId,
    prepayId,
    createdAt,
  }: Attempt): Promise<Answer<PrepayResponse>> {
    if (prepayId === null) return WECHAT_UNAVAILABLE;
    const client = await this.accounts.clientOf(mchId);
    return { payParams: client.payParams(appId, prepayId, createdAt) };
  }

  private async send(attempt: Attempt, tenantId: string): Promise<Refusal | undefined> {
    const client = await this.accounts.clientOf(attempt.mchId);
    let outcome = await client.prepay(attempt.request);
    // A probe signature or one lost reply should not cost the customer a second tap.
    if (outcome.kind === 'unknown') outcome = await client.prepay(attempt.request);

    if (outcome.kind === 'answered') {
      const prepayId = outcome.reply;
      await this.database.transaction((tx) => this.keep(tx, attempt, prepayId));
    } else if (isNumberSpent(outcome)) await this.giveUp(attempt);
    else return this.refuse(attempt, tenantId, outcome);
    return undefined;
  }

  private async keep(tx: Transaction, sent: Attempt, prepayId: string): Promise<void> {
    const { payment, attempt } = await lockAttempt(tx, sent);
    const { orderNo, outTradeNo, amountFen, state } = attempt;
    if (attempt.prepayId !== null || attempt.transactionId !== null) return;

    const isOpen = payment.state === 'open';
    // If a close overtook us, it may have found nothing at WeChat. Now there is something to close.
    // An attempt that has been replaced stays closed: nobody is ever given its prepay id.
    const isReplaced = (): Promise<boolean> =>
      tx.manager.existsBy(Attempt, { orderNo, state: 'pending' });
    if (state === 'closed' && (isOpen || (await isReplaced()))) return;

    await watch(tx, 'attempt', outTradeNo, isOpen ? this.settings.pollMinMs : 0);
    await tx.manager.update(Attempt, { outTradeNo }, { prepayId, state: 'pending' });
    if (isOpen) tx.record(orderNo, 'payment_opened', `${formatYuan(amountFen)} payable in WeChat`);
  }

  /** WeChat does not sign its refusals, so it takes a close or a query to end the attempt. */
  private async giveUp(attempt: Attempt): Promise<void> {
    await this.database.transaction(async (tx) => {
      const { state, outTradeNo } = (await lockAttempt(tx, attempt)).attempt;
      if (state === 'pending') await watch(tx, 'attempt', outTradeNo, this.settings.pollMinMs);
    });
    await this.checkAttempt.run(attempt, { close: true });
  }

  private async refuse(
    attempt: Attempt,
    tenantId: string,
    { kind, reason }: Failure,
  ): Promise<Refusal> {
    const { orderNo, mchId } = attempt;
    this.log.warn({ orderNo, reason }, 'A prepay failed');
    if (kind === 'unknown') return WECHAT_UNAVAILABLE;

    const message = `WeChat Pay refused order ${orderNo}: ${reason}.`;
    await this.alerts.raise({ kind: 'prepay_refused', subject: mchId, tenantId, message });
    return Refusal.conflict('prepay_refused', `WeChat Pay refused the order: ${reason}.`);
  }
}

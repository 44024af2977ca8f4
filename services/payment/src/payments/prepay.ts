import { Controller } from '@nestjs/common';
import {
  type Answer,
  Payments,
  type PrepayRequest,
  type PrepayResponse,
  present,
  Refusal,
  toDate,
} from '#libs/contracts';
import { Database, OnCall, type Transaction } from '#libs/messaging';
import { formatYuan } from '#libs/money';
import { Log } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { watch } from '../follow-up/watch.queries.js';
import { Accounts } from '../merchants/accounts.js';
import { MerchantAlerts } from '../merchants/merchant-alerts.js';
import { App } from '../merchants/merchant.entity.js';
import { APP_ID, UNKNOWN_APP } from '../merchants/merchant.rules.js';
import type { Failure } from '../wechat/outcome.rules.js';
import type { PayClient } from '../wechat/pay-client.js';
import { prepayBody } from '../wechat/requests.rules.js';
import { Attempt } from './payment.entity.js';
import { lockAttempt, lockOrOpenPayment } from './payment.queries.js';
import {
  ALREADY_PAID,
  checkPrepay,
  ORDER_CLOSED,
  refusalOfPrepay,
  refuseOtherSale,
  refuseUnlessOpen,
} from './payment.rules.js';

/** Commits the attempt, calls WeChat, commits the prepay id, and only then gives it out. */
@Controller()
export class Prepay {
  constructor(
    private readonly database: Database,
    private readonly accounts: Accounts,
    private readonly alerts: MerchantAlerts,
    private readonly settings: PaymentSettings,
    private readonly log: Log,
  ) {}

  @OnCall(Payments.prepay)
  async handle(request: PrepayRequest): Promise<Answer<PrepayResponse>> {
    const attempt =
      checkPrepay(request) ?? (await this.database.transaction((tx) => this.begin(tx, request)));
    if (attempt instanceof Refusal) return attempt;

    const client = await this.accounts.clientOf(attempt.mchId);
    const prepayId = attempt.prepayId ?? (await this.send(client, attempt, request.tenantId));
    if (prepayId instanceof Refusal) return prepayId;
    return { payParams: client.payParams(attempt.appId, prepayId) };
  }

  private async begin(tx: Transaction, request: PrepayRequest): Promise<Attempt | Refusal> {
    const { orderNo, tenantId, amountFen, description } = request;
    const { appId, openId } = present(request.customer);
    const app = APP_ID.test(appId) ? await tx.manager.findOneBy(App, { appId }) : null;
    if (!app) return UNKNOWN_APP;
    if (app.tenantId !== tenantId) {
      return Refusal.forbidden('wrong_app', "This mini-program is another operator's.");
    }

    const payment = await lockOrOpenPayment(tx, orderNo, tenantId);
    const ended = refuseUnlessOpen(payment.state);
    if (ended) return ended;

    const sale = { outTradeNo: orderNo, mchId: app.mchId, appId, openId, amountFen };
    const earlier = await tx.manager.findOneBy(Attempt, { orderNo, state: 'pending' });
    if (earlier) return refuseOtherSale(earlier, sale) ?? earlier;

    const { publicUrl } = this.settings;
    const body = prepayBody(sale, { description, expiresAt: toDate(request.expiresAt), publicUrl });
    const attempt = tx.manager.create(Attempt, {
      ...sale,
      orderNo,
      request: body,
      state: 'pending',
      prepayId: null,
      refundFen: 0,
    });
    await tx.manager.insert(Attempt, attempt);
    return attempt;
  }

  private async send(
    client: PayClient,
    attempt: Attempt,
    tenantId: string,
  ): Promise<string | Refusal> {
    let outcome = await client.prepay(attempt.request);
    // A probe signature or one lost reply should not cost the customer a second tap.
    if (outcome.kind === 'unknown') outcome = await client.prepay(attempt.request);
    if (outcome.kind !== 'answered') return this.refuse(attempt, tenantId, outcome);

    const prepayId = outcome.reply;
    return this.database.transaction((tx) => this.finish(tx, attempt, prepayId));
  }

  private async finish(
    tx: Transaction,
    sent: Attempt,
    prepayId: string,
  ): Promise<string | Refusal> {
    const { payment, attempt } = await lockAttempt(tx, sent);
    const { orderNo, outTradeNo, amountFen } = attempt;
    const ended = refuseUnlessOpen(payment.state);
    if (attempt.state === 'paid') return ALREADY_PAID;
    if (attempt.prepayId !== null) return ended ?? attempt.prepayId;

    // If a close overtook us, it may have found nothing at WeChat. Now there is something to close.
    await watch(tx, 'attempt', outTradeNo, ended ? 0 : this.settings.pollMinMs);
    await tx.manager.update(Attempt, { outTradeNo }, { prepayId, state: 'pending' });
    if (!ended) tx.record(orderNo, 'payment_opened', `${formatYuan(amountFen)} payable in WeChat`);
    return ended ?? prepayId;
  }

  private async refuse(attempt: Attempt, tenantId: string, failure: Failure): Promise<Refusal> {
    const { orderNo, outTradeNo, mchId } = attempt;
    const { reason } = failure;
    this.log.warn({ orderNo, reason }, 'A prepay failed');

    const refusal = refusalOfPrepay(failure);
    if (refusal === ALREADY_PAID || refusal === ORDER_CLOSED) {
      // WeChat does not sign its refusals, so it takes a query to record that.
      await this.database.transaction(async (tx) => {
        const locked = await lockAttempt(tx, attempt);
        if (locked.attempt.state === 'pending') await watch(tx, 'attempt', outTradeNo);
      });
    } else if (failure.kind === 'refused') {
      const message = `WeChat Pay refused order ${orderNo}: ${reason}.`;
      await this.alerts.raise({ kind: 'prepay_refused', subject: mchId, tenantId, message });
    }
    return refusal;
  }
}

import type { IncomingHttpHeaders } from 'node:http';
import { Body, Controller, Headers, HttpCode, Param, Post, RawBody } from '@nestjs/common';
import { Refusal } from '#libs/contracts';
import { Problem } from '#libs/http';
import { Database, type SharedCommits, type Transaction } from '#libs/messaging';
import { correlate } from '#libs/telemetry';
import { type Account, Accounts } from '../merchants/accounts.js';
import { MerchantAlerts } from '../merchants/merchant-alerts.js';
import { findAndLockAttempt } from '../payments/payment.queries.js';
import type { Trade } from '../payments/payment.rules.js';
import { RecordTrade } from '../payments/record-trade.js';
import { lockRefund, recordRefund } from '../refunds/record-refund.js';
import { Refund } from '../refunds/refund.entity.js';
import { numbersOf, type RefundReport } from '../refunds/refund.rules.js';
import { firstNumberOf, NOTIFICATIONS_PATH } from '../wechat/requests.rules.js';
import type { Signed } from '../wechat/signature.js';
import { openNotification } from './open-notification.js';
import { StrangerLimit } from './stranger-limit.js';

/** Needs only the database, so it answers while NATS is down. */
@Controller(NOTIFICATIONS_PATH)
export class ReceiveNotification {
  private readonly commits: SharedCommits;

  constructor(
    private readonly accounts: Accounts,
    private readonly alerts: MerchantAlerts,
    private readonly strangerLimit: StrangerLimit,
    private readonly recordTrade: RecordTrade,
    database: Database,
  ) {
    this.commits = database.sharedCommits();
  }

  @Post(':mchId')
  @HttpCode(204)
  async handle(
    @Param('mchId') mchId: string,
    @Headers() headers: IncomingHttpHeaders,
    @RawBody() bytes: Buffer | undefined,
    @Body() body: unknown,
  ): Promise<void> {
    const account = await this.authenticate(mchId, { headers, body: bytes ?? Buffer.of() });
    if (account instanceof Refusal) refuse(account);

    const notification = openNotification(body, account.client.keys.apiV3Keys);
    if (notification instanceof Refusal) {
      const { tenantId } = account;
      const message = `A notification was refused. ${notification.message}`;
      await this.alerts.raise({ kind: notification.code, subject: mchId, tenantId, message });
      refuse(notification);
    }

    const key =
      notification.kind === 'payment'
        ? notification.trade.outTradeNo
        : notification.report.outRefundNo;
    const refusal = await this.commits.transaction(key, (tx) =>
      notification.kind === 'payment'
        ? this.receivePayment(tx, account, notification.trade)
        : this.receiveRefund(tx, account, notification.report),
    );
    if (refusal) refuse(refusal);
  }

  /** A bad signature raises no alert: WeChat sends some on purpose. */
  private async authenticate(mchId: string, signed: Signed): Promise<Account | Refusal> {
    const verified = await this.strangerLimit.check(mchId, signed);
    if (verified instanceof Refusal) return verified;
    const account = await this.accounts.find(mchId);
    if (!account) return Refusal.notFound('merchant_not_found', 'No such merchant is registered.');
    // The same object means the same keys.
    if (account === verified) return account;
    return (await account.client.verify(signed)) ?? account;
  }

  // Both look only among the rows of the merchant whose key verified the notification.

  private async receivePayment(
    tx: Transaction,
    account: Account,
    trade: Trade,
  ): Promise<Refusal | undefined> {
    const { outTradeNo } = trade;
    const locked = await findAndLockAttempt(tx, { outTradeNo, mchId: account.mchId });
    if (!locked) return unexpected(tx, account, 'payment', outTradeNo);
    correlate({ orderNo: locked.payment.orderNo });

    const verdict = await this.recordTrade.run(tx, locked, trade, 'notification');
    return 'problem' in verdict
      ? Refusal.conflict('payment_mismatch', `${verdict.problem}.`)
      : undefined;
  }

  private async receiveRefund(
    tx: Transaction,
    account: Account,
    report: RefundReport,
  ): Promise<Refusal | undefined> {
    const { outRefundNo } = report;
    const refundNo = firstNumberOf(outRefundNo);
    const refund = await tx.manager.findOneBy(Refund, { refundNo, mchId: account.mchId });
    if (!refund || !numbersOf(refund).includes(outRefundNo)) {
      return unexpected(tx, account, 'refund', outRefundNo);
    }
    correlate({ orderNo: refund.orderNo });

    const verdict = await recordRefund(tx, await lockRefund(tx, refund), report);
    if (verdict.kind !== 'mismatch') return undefined;
    return Refusal.conflict('refund_mismatch', `${verdict.problem}.`);
  }
}

function unexpected(
  tx: Transaction,
  { tenantId, mchId }: Account,
  what: 'payment' | 'refund',
  number: string,
): Refusal {
  const message = `WeChat reports ${what} ${number}, which merchant ${mchId} never began here.`;
  tx.raiseAlert({ kind: `unknown_${what}`, subject: number, tenantId, message });
  return Refusal.notFound(`unknown_${what}`, message);
}

/** WeChat acts on the status alone, and shows `message` to the merchant. */
function refuse(refusal: Refusal): never {
  const { status, code, message } = Problem.of(refusal);
  throw new Problem(status, code, message, { message });
}

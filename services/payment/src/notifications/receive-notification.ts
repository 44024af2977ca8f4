import type { IncomingHttpHeaders } from 'node:http';
import { Body, Controller, Headers, HttpCode, Param, Post, RawBody } from '@nestjs/common';
import { Refusal } from '#libs/contracts';
import { Problem } from '#libs/http';
import { Database, type Transaction } from '#libs/messaging';
import { type Account, Accounts } from '../merchants/accounts.js';
import { MerchantAlerts } from '../merchants/merchant-alerts.js';
import { Attempt } from '../payments/payment.entity.js';
import { lockAttempt } from '../payments/payment.queries.js';
import type { Trade } from '../payments/payment.rules.js';
import { recordTrade } from '../payments/record-trade.js';
import { lockRefund, recordRefund } from '../refunds/record-refund.js';
import { Refund } from '../refunds/refund.entity.js';
import type { RefundReport } from '../refunds/refund.rules.js';
import { NOTIFICATIONS_PATH } from '../wechat/requests.rules.js';
import { checkSignature, decrypt } from './open-notification.js';

/** These suggest wrong keys on our side. A bad signature does not: WeChat sends some on purpose. */
const ALARMING = ['unknown_wechat_key', 'unreadable_notification'];

/** Needs only the database, so it answers while NATS is down. */
@Controller(NOTIFICATIONS_PATH)
export class ReceiveNotification {
  constructor(
    private readonly database: Database,
    private readonly accounts: Accounts,
    private readonly alerts: MerchantAlerts,
  ) {}

  @Post(':mchId')
  @HttpCode(204)
  async handle(
    @Param('mchId') mchId: string,
    @Headers() headers: IncomingHttpHeaders,
    @RawBody() bytes: Buffer | undefined,
    @Body() body: unknown,
  ): Promise<void> {
    const account = await this.accounts.find(mchId);
    if (!account) refuse(Refusal.notFound('merchant_not_found', 'No such merchant is registered.'));

    const { keys, tenantId } = account;
    const notification = checkSignature(keys, headers, bytes ?? Buffer.of()) ?? decrypt(keys, body);
    if (notification instanceof Refusal) {
      const kind = notification.code;
      const message = `A notification was refused. ${notification.message}`;
      if (ALARMING.includes(kind))
        await this.alerts.raise({ kind, subject: mchId, tenantId, message });
      refuse(notification);
    }

    const refusal = await this.database.transaction((tx) =>
      notification.kind === 'payment'
        ? receivePayment(tx, account, notification.trade)
        : receiveRefund(tx, account, notification.report),
    );
    if (refusal) refuse(refusal);
  }
}

// Both look only among the rows of the merchant whose key verified the notification.

async function receivePayment(
  tx: Transaction,
  account: Account,
  trade: Trade,
): Promise<Refusal | undefined> {
  const { outTradeNo } = trade;
  const attempt = await tx.manager.findOneBy(Attempt, { outTradeNo, mchId: account.keys.mchId });
  if (!attempt) return unexpected(tx, account, 'payment', outTradeNo);

  const verdict = await recordTrade(tx, await lockAttempt(tx, attempt), trade, 'notification');
  if (verdict.kind !== 'mismatch') return undefined;
  return Refusal.conflict('payment_mismatch', `${verdict.problem}.`);
}

async function receiveRefund(
  tx: Transaction,
  account: Account,
  report: RefundReport,
): Promise<Refusal | undefined> {
  const { outRefundNo } = report;
  const refund = await tx.manager.findOneBy(Refund, { outRefundNo, mchId: account.keys.mchId });
  if (!refund) return unexpected(tx, account, 'refund', outRefundNo);

  const verdict = await recordRefund(tx, await lockRefund(tx, refund), report);
  if (verdict.kind !== 'mismatch') return undefined;
  return Refusal.conflict('refund_mismatch', `${verdict.problem}.`);
}

function unexpected(
  tx: Transaction,
  { tenantId, keys }: Account,
  what: 'payment' | 'refund',
  number: string,
): Refusal {
  const message = `WeChat reports ${what} ${number}, which merchant ${keys.mchId} never began here.`;
  tx.raiseAlert({ kind: `unknown_${what}`, subject: number, tenantId, message });
  return Refusal.notFound(`unknown_${what}`, message);
}

/** WeChat acts on the status alone, and shows `message` to the merchant. */
function refuse(refusal: Refusal): never {
  const { status, code, message } = Problem.of(refusal);
  throw new Problem(status, code, message, { message });
}

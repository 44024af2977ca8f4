import { Controller } from '@nestjs/common';
import { RefundRequested } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { PaymentSettings } from '../config.js';
import { Attempt } from '../payments/payment.entity.js';
import { lockPayment } from '../payments/payment.queries.js';
import { CURRENCY } from '../wechat/requests.rules.js';
import { FollowRefunds } from './follow-refunds.js';
import { Refund } from './refund.entity.js';
import { insertRefund } from './refund.queries.js';
import { objectionTo } from './refund.rules.js';

/** Writes the debt down. `FollowRefunds` pays it. */
@Controller()
export class OweRefund {
  constructor(
    private readonly followRefunds: FollowRefunds,
    private readonly settings: PaymentSettings,
  ) {}

  @OnEvent(RefundRequested)
  async handle(request: RefundRequested, tx: Transaction): Promise<void> {
    const objection = await this.owe(tx, request);
    if (objection === undefined) return;

    const { refundNo, orderNo, tenantId, amountFen } = request;
    const message = `Refund ${refundNo} of ${amountFen} fen was not sent: ${objection}.`;
    tx.raiseAlert({ kind: 'refund_rejected', subject: refundNo, orderNo, tenantId, message });
    tx.record(orderNo, 'refund_rejected', `Not sent: ${objection}`);
  }

  /** Returns why not, if the refund cannot be made. */
  private async owe(tx: Transaction, request: RefundRequested): Promise<string | undefined> {
    const { refundNo, orderNo, tenantId, amountFen, reason } = request;
    const payment = await lockPayment(tx, orderNo);

    const earlier = await tx.manager.findOneBy(Refund, { refundNo });
    if (earlier?.orderNo === orderNo && earlier.amountFen === amountFen) return undefined;
    if (earlier) return 'its number belongs to another refund';

    const paid = await tx.manager.findOneBy(Attempt, { orderNo, state: 'paid' });
    if (!paid || payment?.tenantId !== tenantId) return 'this tenant has no payment for the order';
    const objection = objectionTo(request, paid);
    if (objection) return objection;

    const debt = { refundNo, tenantId, amountFen, reason, askedBy: 'order' } as const;
    const receipt = { totalFen: paid.amountFen, currency: CURRENCY };
    await insertRefund(tx, paid, receipt, debt, this.settings.publicUrl);
    tx.afterCommit(() => this.followRefunds.wake());
    return undefined;
  }
}

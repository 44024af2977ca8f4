import { Controller } from '@nestjs/common';
import { PaymentCloseRequested } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { watch } from '../follow-up/watch.queries.js';
import { FollowAttempts } from './follow-attempts.js';
import { Attempt, Payment } from './payment.entity.js';
import { lockOrOpenPayment } from './payment.queries.js';
import { closePayment } from './close-payment.js';

@Controller()
export class RequestClose {
  constructor(private readonly followAttempts: FollowAttempts) {}

  @OnEvent(PaymentCloseRequested)
  async handle({ orderNo, tenantId }: PaymentCloseRequested, tx: Transaction): Promise<void> {
    const payment = await lockOrOpenPayment(tx, orderNo, tenantId);
    // Its answer has been announced, or will be when WeChat gives it.
    if (payment.state !== 'open') return;

    const attempt = await tx.manager.findOneBy(Attempt, { orderNo, state: 'pending' });
    if (attempt) {
      await watch(tx, 'attempt', attempt.outTradeNo);
      tx.afterCommit(() => this.followAttempts.wake());
    }
    // Without a prepay id nobody can pay, and from now on Prepay gives none out.
    if (!attempt?.prepayId) return closePayment(tx, payment, 'Nothing was payable at WeChat');
    await tx.manager.update(Payment, { orderNo }, { state: 'closing' });
  }
}

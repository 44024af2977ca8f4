import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Orders, present, Refusal, StaffAction } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import type { Plan } from '../audit/plan.js';
import { DecisionRequest } from '../high-risk/high-risk.dto.js';
import { HighRisk } from '../high-risk/high-risk.js';
import { BOOKKEEPERS, EMPLOYEES } from '../staff/roles.js';
import { type Caller, scopeOf, storeScopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { CompleteRequest, EffectReply, RetryRequest } from './decisions.dto.js';
import { ReversalEffectReply, ReversalRequest } from './reversals.dto.js';

@Controller('admin/v1/orders/:orderNo')
export class DecisionsController {
  constructor(private readonly bus: Bus) {}

  @Post('complete')
  @Roles(...EMPLOYEES)
  @HighRisk('order.complete', CompleteRequest)
  @ApiOperation({
    summary: 'Complete an order that is in review',
    description: 'High-risk. What was delivered is shared, and the rest is refunded.',
  })
  @ApiOkResponse({ type: EffectReply, description: 'The order is closed' })
  complete(
    @CurrentStaff() staff: Caller,
    @Param('orderNo') orderNo: string,
    @Body() body: CompleteRequest,
  ): Promise<Plan<EffectReply>> {
    return this.plan(staff, orderNo, StaffAction.COMPLETE, body);
  }

  @Post('refund')
  @Roles(...EMPLOYEES)
  @HighRisk('order.refund', DecisionRequest)
  @ApiOperation({
    summary: 'Refund an order that is in progress or in review',
    description:
      'High-risk. A payout is cancelled unless it has begun. A print is cancelled even in the printer.',
  })
  @ApiOkResponse({ type: EffectReply, description: 'The order is closed, and the refund owed' })
  refund(
    @CurrentStaff() staff: Caller,
    @Param('orderNo') orderNo: string,
    @Body() body: DecisionRequest,
  ): Promise<Plan<EffectReply>> {
    return this.plan(staff, orderNo, StaffAction.REFUND, body);
  }

  @Post('retry')
  @Roles(...EMPLOYEES)
  @HighRisk('order.retry', RetryRequest)
  @ApiOperation({
    summary: 'Pay out or reprint the rest of an order that is in review',
    description:
      'High-risk. It is a new command or job, and needs a machine that is ready and has let go of the last.',
  })
  @ApiOkResponse({ type: EffectReply, description: 'A new round has begun' })
  retry(
    @CurrentStaff() staff: Caller,
    @Param('orderNo') orderNo: string,
    @Body() body: RetryRequest,
  ): Promise<Plan<EffectReply>> {
    return this.plan(staff, orderNo, StaffAction.RETRY, body);
  }

  @Post('refund-delivered')
  @Roles(...BOOKKEEPERS)
  @HighRisk('order.refund_delivered', ReversalRequest)
  @ApiOperation({
    summary: 'Refund some or all of a finished order',
    description: 'High-risk. Its earnings are reversed. What it delivered stays on record.',
  })
  @ApiOkResponse({
    type: ReversalEffectReply,
    description: 'The refund is owed, or the coins are back in their wallet',
  })
  async refundDelivered(
    @CurrentStaff() staff: Caller,
    @Param('orderNo') orderNo: string,
    @Body() { reason, evidence, amountFen, coins }: ReversalRequest,
  ): Promise<Plan<ReversalEffectReply>> {
    const proposal = { orderNo, ...scopeOf(staff), amountFen, coins };
    const preview = unwrap(await this.bus.call(Orders.previewReversal, { proposal }));
    const expected = present(preview.effect);
    const effect = new ReversalEffectReply(expected);
    const grounds = { staffId: staff.id, staffName: staff.name, reason, evidence };

    return {
      target: { type: 'order', id: orderNo, tenantId: preview.tenantId },
      effect,
      perform: async () => {
        const answer = await this.bus.call(Orders.reverseOrder, { proposal, expected, grounds });
        if (answer instanceof Refusal) return answer;
        const { before, after, refundFen } = effect;
        return { before, after: Object.assign({ refundFen, evidence }, after), reply: effect };
      },
    };
  }

  private async plan(
    staff: Caller,
    orderNo: string,
    action: StaffAction,
    { reason, evidence, delivered }: CompleteRequest,
  ): Promise<Plan<EffectReply>> {
    const proposal = { orderNo, ...storeScopeOf(staff), action, delivered };
    const preview = unwrap(await this.bus.call(Orders.previewDecision, { proposal }));
    const expected = present(preview.effect);
    const effect = new EffectReply(expected);
    const grounds = { staffId: staff.id, staffName: staff.name, reason, evidence };

    return {
      target: { type: 'order', id: orderNo, tenantId: preview.tenantId },
      effect,
      perform: async () => {
        const answer = await this.bus.call(Orders.decideOrder, { proposal, expected, grounds });
        if (answer instanceof Refusal) return answer;
        const { before, after, refundFen } = effect;
        return { before, after: Object.assign({ refundFen, evidence }, after), reply: effect };
      },
    };
  }
}

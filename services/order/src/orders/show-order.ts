import { Controller } from '@nestjs/common';
import {
  type Answer,
  Evidence,
  type GetOrderRequest,
  type GetOrderResponse,
  type InspectOrderRequest,
  type InspectOrderResponse,
  memberOf,
  Orders,
  Refusal,
  StaffAction,
  toTimestamp,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { caseRecord } from '../cases/case.messages.js';
import { casesOf } from '../cases/case.queries.js';
import { DecisionRecord } from '../decisions/decision.entity.js';
import { decisionMessage } from '../decisions/decision.messages.js';
import { legalActions } from '../decisions/decision.rules.js';
import { netLossOf } from '../fulfilment/result.rules.js';
import { HurryPayment } from '../payments/hurry-payment.js';
import { reversalMessage } from '../reversals/reversal.messages.js';
import { foreseeReversal, reversalsOf } from '../reversals/reversal.queries.js';
import { doubtOf } from '../reports/report.messages.js';
import { OrderViews } from './order-views.js';
import { findOrder, findOwnOrder } from './order.queries.js';
import { ORDER_NOT_FOUND } from './order.rules.js';

@Controller()
export class ShowOrder {
  constructor(
    private readonly database: Database,
    private readonly views: OrderViews,
    private readonly hurryPayment: HurryPayment,
  ) {}

  @OnCall(Orders.getOrder)
  async toCustomer(request: GetOrderRequest): Promise<Answer<GetOrderResponse>> {
    const order = await findOwnOrder(this.database, request);
    if (!order) return ORDER_NOT_FOUND;

    // The customer is at the machine, and WeChat's notification may have been lost.
    if (order.payment === 'pending') this.hurryPayment.run(order.orderNo);
    return { order: await this.views.of(order) };
  }

  @OnCall(Orders.inspectOrder)
  async toStaff(request: InspectOrderRequest): Promise<Answer<InspectOrderResponse>> {
    const order = await findOrder(this.database, request);
    if (!order) return ORDER_NOT_FOUND;

    const decisions = await this.database.manager.find(DecisionRecord, {
      where: { orderNo: order.orderNo },
      order: { round: 'ASC' },
    });
    const reversal = await foreseeReversal(this.database, order);
    return {
      order: await this.views.of(order),
      round: order.round,
      lossFen: netLossOf(order),
      actions: legalActions(order).map((action) => memberOf(StaffAction, action)),
      decisions: decisions.map(decisionMessage),
      refundable: reversal instanceof Refusal ? undefined : reversal.before,
      reversals: (await reversalsOf(this.database, order)).map(reversalMessage),
      cases: (await casesOf(this.database, order)).map(caseRecord),
      tenantId: order.tenantId,
      storeId: order.storeId,
      machineId: order.machineId,
      deviceId: order.deviceId,
      transactionId: order.transactionId ?? undefined,
      paidAt: order.paidAt ? toTimestamp(order.paidAt) : undefined,
      finishedAt: order.finishedAt ? toTimestamp(order.finishedAt) : undefined,
      outputRequested: order.outputRequested,
      restored: order.restored,
      chargedFen: order.deliveredFen,
      carried: order.carried,
      reported: order.reported,
      evidence: order.evidence ? memberOf(Evidence, order.evidence) : undefined,
      doubt: doubtOf(order),
    };
  }
}

import { Controller } from '@nestjs/common';
import {
  type Answer,
  type Fields,
  FulfilmentState,
  type GetOrderRequest,
  type GetOrderResponse,
  type InspectOrderRequest,
  type InspectOrderResponse,
  MachineKind,
  memberOf,
  Orders,
  type OrderView,
  Payments,
  PaymentState,
  present,
  StaffAction,
  toTimestamp,
} from '#libs/contracts';
import { Bus, Database, OnCall } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { DecisionRecord } from '../decisions/decision.entity.js';
import { decisionMessage } from '../decisions/decision.messages.js';
import { legalActions } from '../decisions/decision.rules.js';
import { lossOf } from '../fulfilment/result.rules.js';
import { Order } from './order.entity.js';
import { findOrder } from './order.queries.js';
import { ORDER_NOT_FOUND } from './order.rules.js';

@Controller()
export class ShowOrder {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  @OnCall(Orders.getOrder)
  async toCustomer({ customer, orderNo }: GetOrderRequest): Promise<Answer<GetOrderResponse>> {
    const { appId, openId } = present(customer);
    const order = await this.database.manager.findOneBy(Order, { orderNo, appId, openId });
    if (!order) return ORDER_NOT_FOUND;

    // The customer is at the machine, and WeChat's notification may have been lost.
    if (order.payment === 'pending') {
      this.bus.call(Payments.expedite, { orderNo }).catch((err: unknown) => {
        this.log.debug({ err, orderNo }, 'The payment will be queried at its usual pace');
      });
    }
    return { order: viewOf(order) };
  }

  @OnCall(Orders.inspectOrder)
  async toStaff(request: InspectOrderRequest): Promise<Answer<InspectOrderResponse>> {
    const order = await findOrder(this.database, request);
    if (!order) return ORDER_NOT_FOUND;

    const decisions = await this.database.manager.find(DecisionRecord, {
      where: { orderNo: order.orderNo },
      order: { round: 'ASC' },
    });
    return {
      order: viewOf(order),
      round: order.round,
      lossFen: lossOf(order),
      actions: legalActions(order).map((action) => memberOf(StaffAction, action)),
      decisions: decisions.map(decisionMessage),
    };
  }
}

function viewOf(order: Order): Fields<OrderView> {
  const { orderNo, machineName, amountFen, refundedFen, ordered, delivered } = order;
  return {
    orderNo,
    kind: memberOf(MachineKind, order.goods.kind),
    machineName,
    payment: memberOf(PaymentState, order.payment),
    fulfilment: memberOf(FulfilmentState, order.fulfilment),
    amountFen,
    refundedFen,
    ordered,
    delivered,
    createdAt: toTimestamp(order.createdAt),
    expiresAt: toTimestamp(order.expiresAt),
  };
}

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
  Refusal,
  toTimestamp,
} from '#libs/contracts';
import { Bus, Database, OnCall } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { Order } from './order.entity.js';

const NOT_FOUND = Refusal.notFound('order_not_found', 'There is no such order.');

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
    if (!order) return NOT_FOUND;

    // The customer is at the machine, and WeChat's notification may have been lost.
    if (order.payment === 'pending') {
      this.bus.call(Payments.expedite, { orderNo }).catch((err: unknown) => {
        this.log.debug({ err, orderNo }, 'The payment will be queried at its usual pace');
      });
    }
    return { order: viewOf(order) };
  }

  @OnCall(Orders.inspectOrder)
  async toStaff({ orderNo, tenantId }: InspectOrderRequest): Promise<Answer<InspectOrderResponse>> {
    const order = await this.database.manager.findOneBy(Order, { orderNo });
    if (!order || (tenantId !== undefined && order.tenantId !== tenantId)) return NOT_FOUND;
    return { order: viewOf(order) };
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

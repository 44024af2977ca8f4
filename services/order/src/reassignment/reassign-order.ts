import { Controller } from '@nestjs/common';
import {
  type Answer,
  type Fields,
  Orders,
  present,
  PrintJobs,
  PrintWithdrawn,
  type ReassignOrderRequest,
  type ReassignOrderResponse,
  Refusal,
} from '#libs/contracts';
import { Bus, Database, OnCall, OnEvent, type Transaction } from '#libs/messaging';
import { requestFulfilment } from '../fulfilment/request-fulfilment.js';
import { Machines } from '../machines/machines.js';
import { OrderViews } from '../orders/order-views.js';
import type { Order } from '../orders/order.entity.js';
import { findOwnOrder, lockOrder, moveOrder } from '../orders/order.queries.js';
import { ORDER_NOT_FOUND } from '../orders/order.rules.js';
import { checkMovable, checkSpare, judgeWithdrawal, SPARE_NOT_FOUND } from './spare.rules.js';

/** A round opens on the spare only after dispatch has ended the old one unsent. */
@Controller()
export class ReassignOrder {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly machines: Machines,
    private readonly views: OrderViews,
  ) {}

  @OnCall(Orders.reassignOrder)
  async consent(request: ReassignOrderRequest): Promise<Answer<ReassignOrderResponse>> {
    const order = await findOwnOrder(this.database, request);
    if (!order) return ORDER_NOT_FOUND;

    const isRepeat = order.moved && order.machineId === request.machineId;
    const moved = isRepeat ? order : await this.move(order, request.machineId);
    return moved instanceof Refusal ? moved : { order: await this.views.of(moved) };
  }

  /** Finishes a move whose answer was lost, or whose replica died. */
  @OnEvent(PrintWithdrawn)
  async withdrawn(withdrawal: PrintWithdrawn, tx: Transaction): Promise<void> {
    await followWithdrawal(tx, withdrawal);
  }

  private async move(order: Order, machineId: string): Promise<Order | Refusal> {
    const immovable = checkMovable(order);
    if (immovable) return immovable;
    const machine = (await this.machines.printersOf(order)).find(({ id }) => id === machineId);
    if (!machine) return SPARE_NOT_FOUND;
    const unfit = checkSpare(order, machine);
    if (unfit) return unfit;

    const spare = { printerId: machine.deviceId, machineId, machineName: machine.name };
    const withdrawal = { orderNo: order.orderNo, round: order.round, spare };
    const answer = await this.bus.call(PrintJobs.withdrawJob, withdrawal);
    if (answer instanceof Refusal) return answer;

    const current = await this.database.transaction(async (tx) => {
      await followWithdrawal(tx, withdrawal);
      return lockOrder(tx, order.orderNo);
    });
    // Staff may have closed it meanwhile.
    return current.machineId === machineId ? current : (checkMovable(current) ?? current);
  }
}

async function followWithdrawal(
  tx: Transaction,
  withdrawal: Fields<PrintWithdrawn>,
): Promise<void> {
  const { orderNo, round } = withdrawal;
  const { printerId: deviceId, machineId, machineName } = present(withdrawal.spare);
  const order = await lockOrder(tx, orderNo);
  const spare = `${machineName} (${machineId})`;

  switch (judgeWithdrawal(order, round)) {
    case 'move': {
      const place = { deviceId, machineId, machineName };
      await moveOrder(tx, order, { ...place, moved: true, round: round + 1 });
      requestFulfilment(tx, await lockOrder(tx, orderNo), new Date());
      const route = `From ${order.machineName} (${order.machineId}) to ${spare}`;
      tx.record(orderNo, 'order_moved', `${route}, with the customer's consent`);
      return;
    }
    case 'stay':
      await moveOrder(tx, order, { roundEnded: true });
      tx.record(
        orderNo,
        'move_dropped',
        `The order was no longer in progress, so ${spare} gets no job`,
      );
      return;
    case 'repeat':
      return;
    case 'impossible':
      throw new Error(`Round ${round} of order ${orderNo} was never requested`);
  }
}

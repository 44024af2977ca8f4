import { Controller } from '@nestjs/common';
import {
  type Answer,
  type ListSparesRequest,
  type ListSparesResponse,
  Orders,
  PrintJobs,
  Refusal,
} from '#libs/contracts';
import { Bus, Database, OnCall } from '#libs/messaging';
import { Machines } from '../machines/machines.js';
import { findOwnOrder } from '../orders/order.queries.js';
import { ORDER_NOT_FOUND } from '../orders/order.rules.js';
import { checkMovable, checkSpare } from './spare.rules.js';

@Controller()
export class ListSpares {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly machines: Machines,
  ) {}

  @OnCall(Orders.listSpares)
  async handle(request: ListSparesRequest): Promise<Answer<ListSparesResponse>> {
    const order = await findOwnOrder(this.database, request);
    if (!order) return ORDER_NOT_FOUND;
    const refusal = checkMovable(order);
    if (refusal) return refusal;

    const { orderNo, round } = order;
    const printers = await this.machines.printersOf(order);
    const candidates = printers.filter((printer) => checkSpare(order, printer) === undefined);
    const printerIds = candidates.map(({ deviceId }) => deviceId);
    const found = await this.bus.call(PrintJobs.findSpares, { orderNo, round, printerIds });
    if (found instanceof Refusal) return found;

    const spares = candidates.filter(({ deviceId }) => found.printerIds.includes(deviceId));
    return { spares: spares.map(({ id, name }) => ({ machineId: id, name })) };
  }
}

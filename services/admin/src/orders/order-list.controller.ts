import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import {
  Catalog,
  CHOSEN_ID,
  FulfilmentState,
  MachineKind,
  memberOf,
  OrderReports,
  PaymentState,
  PurchaseKind,
  startOfDay,
  toTimestamp,
} from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { checkPeriod, endOfDay } from '../period.rules.js';
import { Pager } from '../paging.js';
import { found } from '../reach.js';
import { EVERYONE } from '../staff/roles.js';
import { type Caller, orderScopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { OrderQuery, OrderRowPage, OrderRowReply } from './order-list.dto.js';
import { searchKeyOf } from './search.rules.js';

const pager = new Pager('orders', CHOSEN_ID);

/** Longer than any sticker code. Order numbers and transaction ids are found without the catalog. */
const NO_STICKER_LENGTH = 20;

@Controller('admin/v1/orders')
export class OrderListController {
  constructor(private readonly bus: Bus) {}

  @Get()
  @Roles(...EVERYONE)
  @ApiOperation({ summary: 'Find orders' })
  @ApiOkResponse({ type: OrderRowPage, description: 'Newest first' })
  async list(@CurrentStaff() staff: Caller, @Query() query: OrderQuery): Promise<OrderRowPage> {
    unwrap(checkPeriod(query));
    const { q, storeId, machineId, deviceId, kind, purchase, payment, fulfilment } = query;
    const text = q && searchKeyOf(q);
    const filters = {
      scope: { ...orderScopeOf(staff), storeId },
      text,
      textMachineId: text && (await this.machineWithSticker(text)),
      machineId,
      deviceId,
      kind: kind && memberOf(MachineKind, kind),
      purchase: purchase && memberOf(PurchaseKind, purchase),
      payment: payment && memberOf(PaymentState, payment),
      fulfilment: fulfilment && memberOf(FulfilmentState, fulfilment),
      from: query.from ? toTimestamp(startOfDay(query.from)) : undefined,
      until: query.until ? toTimestamp(endOfDay(query.until)) : undefined,
    };

    return pager.pageBy('orderNo', query, async (beforeOrderNo, limit) => {
      const request = { ...filters, beforeOrderNo, limit };
      const { orders } = unwrap(await this.bus.call(OrderReports.searchOrders, request));
      return orders.map((order) => new OrderRowReply(order));
    });
  }

  private async machineWithSticker(code: string): Promise<string | undefined> {
    if (code.length >= NO_STICKER_LENGTH) return undefined;
    const machine = found(await this.bus.call(Catalog.resolveSticker, { code }))?.machine;
    // An IMEI resolves too, but it means that board's orders, and not those of the board before it.
    return machine?.deviceId === code ? undefined : machine?.id;
  }
}

import { Body, Controller, Get, Headers, HttpCode, Param, Post } from '@nestjs/common';
import {
  ApiBearerAuth,
  ApiBody,
  ApiCreatedResponse,
  ApiHeader,
  ApiOkResponse,
  ApiOperation,
} from '@nestjs/swagger';
import { Orders, type PayParams, present } from '#libs/contracts';
import { Problem, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { ApiEmptyBody, checkEmpty } from '../empty-body.js';
import { CurrentCustomer } from '../sessions/customer.guard.js';
import type { Identity } from '../sessions/session-tokens.js';
import {
  CustomerOrderReply,
  NewCase,
  NewOrder,
  PayableOrderReply,
  type PayParamsReply,
  PlacedOrderReply,
  Reassignment,
  SparesReply,
} from './orders.dto.js';
import { purchaseOf } from './purchase.js';

/** `order` waits up to 4 s for the hold on a print file, and 12 s for WeChat. */
const PLACE_TIMEOUT_MS = 20_000;

/** To cancel or move a print, `order` makes two calls of up to 5 s each, and then looks at it. */
const CHANGE = { timeoutMs: 16_000 };

@Controller('v1/orders')
@ApiBearerAuth()
export class OrdersController {
  constructor(private readonly bus: Bus) {}

  @Post()
  @ApiOperation({ summary: 'Order a quoted print, coins or a top-up' })
  @ApiHeader({
    name: 'Idempotency-Key',
    required: true,
    description: 'Repeat it with the same body to get the same order.',
  })
  @ApiBody({
    type: NewOrder,
    examples: {
      coins: { value: { machineCode: '860000000000017', offerId: 'coins-10' } },
      topUp: { value: { machineCode: '860000000000017', topUpId: 'the id of a top-up' } },
      spend: { value: { machineCode: '860000000000017', walletCoins: 3 } },
      print: { value: { quoteId: 'the id of a quote' } },
    },
  })
  @ApiCreatedResponse({ type: PlacedOrderReply })
  async place(
    @CurrentCustomer() customer: Identity,
    @Headers('Idempotency-Key') key: string | undefined,
    @Body() body: NewOrder,
  ): Promise<PlacedOrderReply> {
    const request = { customer, idempotencyKey: checkKey(key), purchase: purchaseOf(body) };
    const { orderNo, amountFen, payParams } = unwrap(
      await this.bus.call(Orders.placeOrder, request, { timeoutMs: PLACE_TIMEOUT_MS }),
    );
    if (body.walletCoins !== undefined) return { orderNo, amountFen };
    return { orderNo, amountFen, payParams: payParamsReply(present(payParams)) };
  }

  @Post(':orderNo/pay')
  @HttpCode(200)
  @ApiOperation({ summary: 'Get the parameters to pay an unpaid order with' })
  @ApiEmptyBody()
  @ApiOkResponse({ type: PayableOrderReply })
  async pay(
    @CurrentCustomer() customer: Identity,
    @Param('orderNo') orderNo: string,
    @Body() body: object | undefined,
  ): Promise<PayableOrderReply> {
    checkEmpty(body);
    const { amountFen, payParams } = unwrap(
      await this.bus.call(Orders.payOrder, { customer, orderNo }, { timeoutMs: PLACE_TIMEOUT_MS }),
    );
    return { orderNo, amountFen, payParams: payParamsReply(present(payParams)) };
  }

  @Post(':orderNo/case')
  @HttpCode(200)
  @ApiOperation({ summary: 'Ask staff to look at an order' })
  @ApiBody({ type: NewCase, required: false })
  @ApiOkResponse({ type: CustomerOrderReply })
  async openCase(
    @CurrentCustomer() customer: Identity,
    @Param('orderNo') orderNo: string,
    @Body() { note }: NewCase,
  ): Promise<CustomerOrderReply> {
    const { order } = unwrap(await this.bus.call(Orders.openCase, { customer, orderNo, note }));
    return new CustomerOrderReply(present(order));
  }

  @Post(':orderNo/cancel')
  @HttpCode(200)
  @ApiOperation({ summary: 'Cancel an unpaid order, or a print that has not gone to the printer' })
  @ApiEmptyBody()
  @ApiOkResponse({ type: CustomerOrderReply })
  async cancel(
    @CurrentCustomer() customer: Identity,
    @Param('orderNo') orderNo: string,
    @Body() body: object | undefined,
  ): Promise<CustomerOrderReply> {
    checkEmpty(body);
    const request = { customer, orderNo };
    const { order } = unwrap(await this.bus.call(Orders.cancelOrder, request, CHANGE));
    return new CustomerOrderReply(present(order));
  }

  @Get(':orderNo/spares')
  @ApiOperation({ summary: 'List the printers that a print could move to now' })
  @ApiOkResponse({ type: SparesReply })
  async listSpares(
    @CurrentCustomer() customer: Identity,
    @Param('orderNo') orderNo: string,
  ): Promise<SparesReply> {
    const { spares } = unwrap(await this.bus.call(Orders.listSpares, { customer, orderNo }));
    return { spares: spares.map(({ machineId, name }) => ({ machineId, name })) };
  }

  @Post(':orderNo/reassign')
  @HttpCode(200)
  @ApiOperation({ summary: 'Agree to have a print made by another printer of the store' })
  @ApiOkResponse({ type: CustomerOrderReply })
  async reassign(
    @CurrentCustomer() customer: Identity,
    @Param('orderNo') orderNo: string,
    @Body() { machineId }: Reassignment,
  ): Promise<CustomerOrderReply> {
    const request = { customer, orderNo, machineId };
    const { order } = unwrap(await this.bus.call(Orders.reassignOrder, request, CHANGE));
    return new CustomerOrderReply(present(order));
  }
}

function payParamsReply(params: PayParams): PayParamsReply {
  const { appId, timeStamp, nonceStr, package: prepayId, signType, paySign } = params;
  return { appId, timeStamp, nonceStr, package: prepayId, signType, paySign };
}

function checkKey(key: string | undefined): string {
  if (key !== undefined && /^[ -~]{1,128}$/.test(key)) return key;
  const detail = 'The Idempotency-Key header must be 1 to 128 ASCII characters, such as a UUID.';
  throw new Problem(400, 'invalid_idempotency_key', detail);
}

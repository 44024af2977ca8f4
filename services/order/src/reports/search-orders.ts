import { Controller } from '@nestjs/common';
import {
  type Answer,
  checkLimit,
  FulfilmentState,
  MachineKind,
  nameOf,
  OrderReports,
  PaymentState,
  present,
  PurchaseKind,
  type SearchOrdersRequest,
  type SearchOrdersResponse,
  toDate,
} from '#libs/contracts';
import { Database, OnCall, selectRows, type Sql } from '#libs/messaging';
import { Order } from '../orders/order.entity.js';
import { findOrder } from '../orders/order.queries.js';
import { INVALID_CURSOR } from '../orders/order.rules.js';
import { IN_SCOPE, parametersOf } from '../orders/scope.js';
import { summaryOf } from './report.messages.js';

const SOLD_AS = [
  { saleKind: 'print', kind: MachineKind.PRINTER, purchase: PurchaseKind.PRINT },
  { saleKind: 'coins', kind: MachineKind.ARCADE, purchase: PurchaseKind.COINS },
  { saleKind: 'spend', kind: MachineKind.ARCADE, purchase: PurchaseKind.COINS },
  { saleKind: 'top_up', kind: MachineKind.ARCADE, purchase: PurchaseKind.TOP_UP },
] as const;

@Controller()
export class SearchOrders {
  constructor(private readonly database: Database) {}

  @OnCall(OrderReports.searchOrders)
  async handle(request: SearchOrdersRequest): Promise<Answer<SearchOrdersResponse>> {
    const refusal = checkLimit(request.limit);
    if (refusal) return refusal;
    const { scope, beforeOrderNo: orderNo } = request;
    if (orderNo !== undefined && !(await findOrder(this.database, { ...scope, orderNo }))) {
      return INVALID_CURSOR;
    }
    return { orders: (await pageOfOrders(this.database, request)).map(summaryOf) };
  }
}

/** PostgreSQL plans it with its values, so an absent filter drops out and each other has an index. */
function pageOfOrders(sql: Sql, request: SearchOrdersRequest): Promise<Order[]> {
  const { payment, fulfilment, from, until } = request;
  // No index has this order. With one, the planner would walk all orders in the hope of a match.
  const age = request.text === undefined ? 'created_at' : `created_at + interval '0'`;
  return selectRows(
    sql,
    Order,
    `${IN_SCOPE}
     AND ($5::text IS NULL OR order_no = $5 OR transaction_id = $5 OR device_id = $5
          OR upper(machine_code) = $5 OR machine_id = $6)
     AND ($7::text IS NULL OR machine_id = $7)
     AND ($8::text IS NULL OR device_id = $8)
     AND ($9::text[] IS NULL OR sale_kind = ANY ($9))
     AND ($10::text IS NULL OR payment = $10)
     AND ($11::text IS NULL OR fulfilment = $11)
     AND ($12::timestamptz IS NULL OR created_at >= $12)
     AND ($13::timestamptz IS NULL OR created_at < $13)
     AND ($14::text IS NULL OR (created_at, order_no) <
          ((SELECT created_at FROM orders WHERE order_no = $14), $14))
     ORDER BY ${age} DESC, order_no DESC LIMIT $15`,
    [
      ...parametersOf(present(request.scope)),
      request.text,
      request.textMachineId,
      request.machineId,
      request.deviceId,
      saleKindsOf(request),
      payment && nameOf(PaymentState, payment),
      fulfilment && nameOf(FulfilmentState, fulfilment),
      from && toDate(from),
      until && toDate(until),
      request.beforeOrderNo,
      request.limit,
    ],
  );
}

function saleKindsOf({ kind, purchase }: SearchOrdersRequest): string[] | undefined {
  if (kind === undefined && purchase === undefined) return undefined;
  return SOLD_AS.filter(
    (sold) => sold.kind === (kind ?? sold.kind) && sold.purchase === (purchase ?? sold.purchase),
  ).map(({ saleKind }) => saleKind);
}

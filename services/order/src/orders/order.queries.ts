import {
  type Customer,
  OrderChanged,
  present,
  PrintOrderEnded,
  toTimestamp,
} from '#libs/contracts';
import { selectRow, type Sql, type Transaction, updateRow } from '#libs/messaging';
import { clearOrderAlerts } from '../alerts/order-alerts.js';
import { Order, type OrderTerms } from './order.entity.js';
import { canMove, hasEnded, isOpen, saleKindOf } from './order.rules.js';
import { IN_SCOPE, parametersOf, type Scope } from './scope.js';

type Place = Pick<Order, 'machineId' | 'machineName' | 'deviceId'>;
type Progress = Partial<Omit<Order, keyof OrderTerms> & Place>;

/** False if this customer's idempotency key is taken. */
export async function insertOrder(sql: Sql, terms: OrderTerms): Promise<boolean> {
  const indexed = { resellerId: terms.shares[0]?.resellerId, saleKind: saleKindOf(terms.goods) };
  const row = Object.assign(indexed, terms);
  const insert = sql.manager.createQueryBuilder().insert().into(Order).values(row);
  const result = await insert.orIgnore().returning('order_no').execute();
  return (result.raw as unknown[]).length > 0;
}

export function hasTwin(sql: Sql, { appId, openId, idempotencyKey }: OrderTerms): Promise<boolean> {
  return sql.manager.existsBy(Order, { appId, openId, idempotencyKey });
}

/** Another customer's order is not found. */
export function findOwnOrder(
  sql: Sql,
  { orderNo, customer }: { orderNo: string; customer?: Customer },
): Promise<Order | null> {
  const { appId, openId } = present(customer);
  return sql.manager.findOneBy(Order, { orderNo, appId, openId });
}

/** Newest first, from the one after `last`. */
export function pageOfOwnOrders(
  sql: Sql,
  { appId, openId }: Customer,
  last: Order | undefined,
  limit: number,
): Promise<Order[]> {
  const page = sql.manager.createQueryBuilder(Order, 'o').where({ appId, openId });
  if (last) {
    page.andWhere(
      '(o.created_at, o.order_no) < (SELECT created_at, order_no FROM orders WHERE order_no = :last)',
      { last: last.orderNo },
    );
  }
  return page.orderBy({ 'o.createdAt': 'DESC', 'o.orderNo': 'DESC' }).limit(limit).getMany();
}

/** For staff. An order outside the scope is not found. */
export function findOrder(sql: Sql, request: Scope & { orderNo: string }): Promise<Order | null> {
  const parameters = [...parametersOf(request), request.orderNo];
  return selectRow(sql, Order, `${IN_SCOPE} AND order_no = $5`, parameters);
}

/** An event about an unknown order throws, and so ends as a dead letter with an alert. */
export async function lockOrder(tx: Transaction, orderNo: string): Promise<Order> {
  const order = await selectRow(tx, Order, 'order_no = $1 FOR NO KEY UPDATE', [orderNo]);
  if (!order) throw new Error(`There is no order ${orderNo}`);
  return order;
}

/**
 * The only way in which an order changes state, so no print can end without releasing its file, and
 * no order can leave its alerts behind.
 */
export async function moveOrder(tx: Transaction, order: Order, changes: Progress): Promise<Order> {
  const { orderNo, goods, payment, fulfilment } = order;
  const next = { payment, fulfilment, round: order.round, ...changes };
  if (!canMove(order, next)) {
    throw new Error(
      `Order ${orderNo} cannot go from ${payment}/${fulfilment} to ${next.payment}/${next.fulfilment}`,
    );
  }
  const newRound = next.round !== order.round;
  const waitsAnew = isOpen(next) && (newRound || next.fulfilment !== fulfilment);
  const progress = {
    ...changes,
    ...(waitsAnew && { waitingSince: new Date() }),
    ...(newRound && { stuck: false }),
  };
  if (isOpen(order) && (newRound || hasEnded(next))) clearOrderAlerts(tx, order);
  await updateRow(tx, Order, orderNo, progress);
  tx.signalChange(OrderChanged, orderNo);

  if (goods.kind === 'printer' && hasEnded(next) && !hasEnded(order)) {
    const endedAt = toTimestamp(present(progress.finishedAt));
    tx.emit(PrintOrderEnded, { orderNo, fileId: goods.fileId, endedAt });
  }
  return Object.assign(new Order(), order, progress);
}

/** False if the payment service has been asked to close it before. */
export async function claimClose(tx: Transaction, orderNo: string): Promise<boolean> {
  const claimed = await tx.query(
    `UPDATE orders SET close_requested_at = now()
     WHERE order_no = $1 AND close_requested_at IS NULL RETURNING order_no`,
    [orderNo],
  );
  return claimed.length > 0;
}

export function claimExpired(
  tx: Transaction,
  limit: number,
): Promise<Pick<Order, 'orderNo' | 'tenantId'>[]> {
  return tx.query(
    `UPDATE orders SET close_requested_at = now()
     WHERE order_no = ANY (ARRAY(
       SELECT order_no FROM orders
       WHERE payment IN ('pending', 'create_failed') AND close_requested_at IS NULL
         AND expires_at <= now()
       ORDER BY expires_at LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED))
     RETURNING order_no AS "orderNo", tenant_id AS "tenantId"`,
    [limit],
  );
}

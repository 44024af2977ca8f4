import type { Sql } from '#libs/messaging';
import type { StoredRow } from '../bills/bill.queries.js';
import { billDaysOf } from '../bills/unbilled.queries.js';

// Each table is reached through a subquery that the planner cannot flatten (`OFFSET 0` or an
// aggregate), so it is probed by index for each row even while its statistics are out of date.

/** For `bill_row`: its attempt's order, or else its own number, or null in another's app. */
const ORDER_OF_ROW = `coalesce(
  (SELECT order_no FROM attempt
   WHERE attempt.out_trade_no = bill_row.out_trade_no AND attempt.mch_id = bill_row.mch_id),
  (SELECT bill_row.out_trade_no FROM app WHERE app.app_id = bill_row.app_id AND tenant_id = $1))`;

/** For `findActiveOrders`. */
export const ACTIVE_ORDERS = `
  SELECT order_no FROM merchant, LATERAL (
    SELECT order_no FROM attempt
    WHERE attempt.mch_id = merchant.mch_id AND paid_at >= $2 AND paid_at < $3 OFFSET 0) AS paid
  WHERE tenant_id = $1
  UNION ALL
  SELECT order_no FROM refund WHERE tenant_id = $1 AND created_at >= $2 AND created_at < $3
  UNION ALL
  SELECT order_no FROM refund WHERE tenant_id = $1 AND succeeded_at >= $2 AND succeeded_at < $3
  UNION ALL
  SELECT order_no FROM merchant, LATERAL (
    SELECT ${ORDER_OF_ROW} AS order_no
    FROM bill_row WHERE bill_row.mch_id = merchant.mch_id AND at >= $2 AND at < $3 OFFSET 0) AS billed
  WHERE tenant_id = $1 AND order_no IS NOT NULL`;

/**
 * Whether a missing row would be a real difference, for something that WeChat dated between two
 * times. The second allows for its times being cut short. That there is no bill proves nothing
 * until it is final.
 */
function billIsDue(mchId: string, from: string, until: string): string {
  const { first, last } = billDaysOf(from, until);
  return `(
    SELECT count(*) = ${last} - ${first} + 1 FROM bill
    WHERE bill.mch_id = ${mchId} AND bill_date BETWEEN ${first} AND ${last}
      AND (is_final OR sha1 IS NOT NULL AND bill.asked_at >= ${until} + interval '1 s'))`;
}

const RECEIVED = `
  SELECT out_trade_no AS "outTradeNo", transaction_id AS "transactionId",
         received_fen AS "amountFen", state = 'paid' AS wanted,
         ${billIsDue('attempt.mch_id', 'paid_at', 'paid_at')} AS "billIsDue"
  FROM attempt WHERE order_no = own.order_no AND paid_at IS NOT NULL`;

/** A bill dates a refund at its acceptance, which lies between the two times that we know. */
const REFUNDS = `
  SELECT refund_no AS "refundNo", out_refund_no AS "outRefundNo", tries,
         forgotten_fen AS "forgottenFen", amount_fen AS "amountFen",
         state = 'succeeded' AS succeeded, asked_by = 'order' AS "askedByOrder",
         state = 'succeeded' AND ${billIsDue(
           'refund.mch_id',
           'least(created_at, succeeded_at)',
           'greatest(created_at, succeeded_at)',
         )} AS "billIsDue"
  FROM refund WHERE order_no = own.order_no`;

const BILL_ROWS = `
  SELECT position, kind, at, app_id AS "appId", transaction_id AS "transactionId",
         out_trade_no AS "outTradeNo", out_refund_no AS "outRefundNo",
         refund_status AS "refundStatus", amount_fen::text AS "amountFen",
         settled_fen::text AS "settledFen", fee_fen::text AS "feeFen", description
  FROM (
    SELECT out_trade_no AS number FROM attempt WHERE order_no = own.order_no
    UNION SELECT asked.order_no
  ) AS numbers, LATERAL (SELECT * FROM bill_row WHERE out_trade_no = number OFFSET 0) AS bill_row
  WHERE mch_id IN (SELECT mch_id FROM merchant WHERE tenant_id = $1)
    AND ${ORDER_OF_ROW} = asked.order_no`;

export interface FoundPayment {
  readonly orderNo: string;
  readonly received: {
    outTradeNo: string;
    transactionId: string;
    amountFen: number;
    wanted: boolean;
    billIsDue: boolean;
  }[];
  readonly refunds: {
    refundNo: string;
    outRefundNo: string;
    tries: number;
    forgottenFen: number;
    amountFen: number;
    succeeded: boolean;
    askedByOrder: boolean;
    billIsDue: boolean;
  }[];
  readonly billRows: (Omit<StoredRow, 'at'> & { at: string })[];
}

/** One for each number, even if nothing is known of it. */
export function findPayments(
  sql: Sql,
  tenantId: string,
  orderNos: readonly string[],
): Promise<FoundPayment[]> {
  return sql.query(
    `SELECT asked.order_no AS "orderNo",
       (SELECT coalesce(json_agg(r ORDER BY "outTradeNo"), '[]') FROM (${RECEIVED}) r) AS received,
       (SELECT coalesce(json_agg(r ORDER BY "refundNo"), '[]') FROM (${REFUNDS}) r) AS refunds,
       (SELECT coalesce(json_agg(r ORDER BY at, position), '[]') FROM (${BILL_ROWS}) r) AS "billRows"
     FROM unnest($2::text[]) AS asked (order_no)
     LEFT JOIN LATERAL (
       SELECT order_no FROM payment WHERE order_no = asked.order_no AND tenant_id = $1 OFFSET 0
     ) AS own ON true`,
    [tenantId, [...new Set(orderNos)]],
  );
}

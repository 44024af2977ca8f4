import { present } from '#libs/contracts';
import { selectRow, selectRows, type Sql, type Transaction } from '#libs/messaging';
import { Attempt, Payment } from './payment.entity.js';

export function lockPayment(tx: Transaction, orderNo: string): Promise<Payment | null> {
  return selectRow(tx, Payment, 'order_no = $1 FOR NO KEY UPDATE', [orderNo]);
}

/** Prepay and close both begin here, so whichever comes second sees what the first did. */
export async function lockOrOpenPayment(
  tx: Transaction,
  orderNo: string,
  tenantId: string,
): Promise<Payment> {
  await tx.query(
    `INSERT INTO payment (order_no, tenant_id, state) VALUES ($1, $2, 'open')
     ON CONFLICT DO NOTHING`,
    [orderNo, tenantId],
  );
  return present(await lockPayment(tx, orderNo));
}

export interface Locked {
  readonly payment: Payment;
  readonly attempt: Attempt;
  /** Another attempt at the same payment, which can still be paid. */
  readonly spare?: Attempt;
}

/** Locks the payment of a merchant's attempt, and reads its attempts afresh under that lock. */
export async function findAndLockAttempt(
  tx: Transaction,
  { outTradeNo, mchId }: Pick<Attempt, 'outTradeNo' | 'mchId'>,
): Promise<Locked | undefined> {
  const ofOrder =
    'order_no = (SELECT order_no FROM attempt WHERE out_trade_no = $1 AND mch_id = $2)';
  // Sent together, and run in this order.
  const [payment, attempts] = await Promise.all([
    selectRow(tx, Payment, `${ofOrder} FOR NO KEY UPDATE`, [outTradeNo, mchId]),
    selectRows(tx, Attempt, ofOrder, [outTradeNo, mchId]),
  ]);
  if (!payment) return undefined;

  const attempt = present(attempts.find((one) => one.outTradeNo === outTradeNo));
  const spare = attempts.find((one) => one !== attempt && one.state === 'pending');
  return { payment, attempt, spare };
}

export async function lockAttempt(tx: Transaction, attempt: Attempt): Promise<Locked> {
  return present(await findAndLockAttempt(tx, attempt));
}

/** Brings the next query forward, to `gapMs` after the last one. Returns whether that is now. */
export async function bringForward(sql: Sql, orderNo: string, gapMs: number): Promise<boolean> {
  const [moved] = await sql.query<{ isDue: boolean }>(
    `UPDATE attempt SET due_at = greatest(now(), asked_at + $2 * interval '1 ms')
     WHERE order_no = $1 AND state = 'pending'
       AND due_at > greatest(now(), asked_at + $2 * interval '1 ms')
     RETURNING due_at <= now() AS "isDue"`,
    [orderNo, gapMs],
  );
  return moved?.isDue ?? false;
}

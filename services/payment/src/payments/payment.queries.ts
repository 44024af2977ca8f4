import type { Sql, Transaction } from '#libs/messaging';
import { Attempt, Payment } from './payment.entity.js';

const lock = { mode: 'for_no_key_update' } as const;

export function lockPayment(tx: Transaction, orderNo: string): Promise<Payment | null> {
  return tx.manager.findOne(Payment, { where: { orderNo }, lock });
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
  return tx.manager.findOneOrFail(Payment, { where: { orderNo }, lock });
}

export interface Locked {
  readonly payment: Payment;
  readonly attempt: Attempt;
}

/** Locks the payment that an attempt belongs to, and reads the attempt afresh under that lock. */
export async function lockAttempt(
  tx: Transaction,
  { orderNo, outTradeNo }: Attempt,
): Promise<Locked> {
  const payment = await tx.manager.findOneOrFail(Payment, { where: { orderNo }, lock });
  return { payment, attempt: await tx.manager.findOneByOrFail(Attempt, { outTradeNo }) };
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

import type { Sql, Transaction } from '#libs/messaging';
import { watch } from '../follow-up/watch.queries.js';
import { Attempt } from '../payments/payment.entity.js';
import type { Receipt } from '../payments/payment.rules.js';
import { refundBody } from '../wechat/requests.rules.js';
import { Refund } from './refund.entity.js';
import { REFUND_NO } from './refund.rules.js';

type Debt = Pick<Refund, 'refundNo' | 'tenantId' | 'amountFen' | 'askedBy'> & { reason: string };

/** The caller holds the payment's lock. A constraint keeps the sum within what was received. */
export async function insertRefund(
  tx: Transaction,
  { orderNo, outTradeNo, mchId }: Attempt,
  { totalFen, currency }: Pick<Receipt, 'totalFen' | 'currency'>,
  { reason, ...debt }: Debt,
  publicUrl: string,
): Promise<void> {
  const paid = { outTradeNo, mchId, totalFen, currency };
  const { refundNo: outRefundNo, amountFen } = debt;
  await tx.manager.increment(Attempt, { outTradeNo }, 'refundFen', amountFen);
  await tx.manager.insert(Refund, {
    ...debt,
    outRefundNo,
    tries: 1,
    orderNo,
    outTradeNo,
    mchId,
    request: refundBody(paid, { outRefundNo, amountFen, reason, publicUrl }),
    state: 'owed',
  });
  await watch(tx, 'refund', debt.refundNo);
}

/** With a tenant, only among that tenant's. */
export async function findRefund(
  { manager }: Sql,
  { refundNo, tenantId }: { refundNo: string; tenantId?: string },
): Promise<Refund | undefined> {
  const refund = REFUND_NO.test(refundNo) ? await manager.findOneBy(Refund, { refundNo }) : null;
  return refund && (tenantId ?? refund.tenantId) === refund.tenantId ? refund : undefined;
}

/** Oldest first. The refund named by `after` may have been paid since. */
export function findOwed(
  { manager }: Sql,
  { tenantId, after, limit }: { tenantId?: string; after?: string; limit: number },
): Promise<Refund[]> {
  const query = manager
    .createQueryBuilder(Refund, 'owed')
    .where(`owed.state <> 'succeeded'`)
    .orderBy('owed.createdAt')
    .addOrderBy('owed.refundNo')
    .limit(limit);
  if (tenantId !== undefined) query.andWhere('owed.tenantId = :tenantId', { tenantId });
  if (after !== undefined) {
    query.andWhere(
      `(owed.created_at, owed.refund_no)
         > (SELECT created_at, refund_no FROM refund WHERE refund_no = :after)`,
      { after },
    );
  }
  return query.getMany();
}

/**
 * Keeps a payment's other refunds from being sent for `gapMs` from now. If one of them got there
 * first, it returns false and puts this refund off until that one's gap is over.
 */
export async function takeGap(sql: Sql, refund: Refund, gapMs: number): Promise<boolean> {
  const { refundNo, outTradeNo, outRefundNo } = refund;
  const taken = await sql.query(
    `UPDATE attempt SET last_refund_no = $2, next_refund_at = now() + $3 * interval '1 ms'
     WHERE out_trade_no = $1
       AND (last_refund_no IS NULL OR last_refund_no = $2 OR next_refund_at <= now())
     RETURNING out_trade_no`,
    [outTradeNo, outRefundNo, gapMs],
  );
  if (taken.length > 0) return true;

  await sql.query(
    `UPDATE refund SET due_at = next_refund_at FROM attempt
     WHERE refund_no = $1 AND refund.state = 'owed' AND attempt.out_trade_no = $2`,
    [refundNo, outTradeNo],
  );
  return false;
}

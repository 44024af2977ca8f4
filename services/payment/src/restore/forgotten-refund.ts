import { predatesRestore, type Transaction } from '#libs/messaging';
import { formatYuan } from '#libs/money';
import { Attempt } from '../payments/payment.entity.js';
import type { Locked } from '../payments/payment.queries.js';
import type { Trade } from '../payments/payment.rules.js';
import { lockRefund, recordRefund, renumber } from '../refunds/record-refund.js';
import { Refund } from '../refunds/refund.entity.js';
import { isOtherAmountPaid, type RefundReport } from '../refunds/refund.rules.js';

// A restore makes us forget the refunds that were made after the backup. WeChat remembers them.

/** A payment that is new to us and refunded already counts as paid. Its order goes to review. */
export async function allowForRestore(
  tx: Transaction,
  { payment, attempt }: Locked,
  trade: Trade,
): Promise<Trade> {
  const isNews = trade.state === 'REFUND' && attempt.transactionId === null;
  if (!isNews || !(await predatesRestore(tx, attempt.createdAt))) return trade;

  const { orderNo, tenantId } = payment;
  const problem =
    'Some or all of this payment was refunded after the backup that has been restored. ' +
    "Look up how much in WeChat Pay's console before deciding the order";
  tellStaff(tx, { refundNo: orderNo, orderNo, tenantId }, problem);
  return { ...trade, state: 'SUCCESS' };
}

/**
 * A new refund takes the number of a forgotten one. If their amounts differ, what was paid counts
 * towards it, and any rest goes under its next number. False if this is no such case.
 */
export async function countForgotten(
  tx: Transaction,
  refund: Refund,
  report: RefundReport,
): Promise<boolean> {
  if (!isOtherAmountPaid(refund, report)) return false;
  const { refundNo, outTradeNo, amountFen, request } = refund;
  const attempt = await tx.manager.findOneByOrFail(Attempt, { outTradeNo });
  if (!(await predatesRestore(tx, attempt.createdAt))) return false;

  const paid = `WeChat had paid ${formatYuan(report.amountFen)} as ${refundNo} before a restore`;
  const restFen = amountFen - report.amountFen;
  if (restFen < 0) {
    await recordRefund(tx, refund, { ...report, amountFen });
    tellStaff(tx, refund, `${paid}, which is ${formatYuan(-restFen)} more than the books show`);
    return true;
  }
  const rest = { ...request, amount: { ...request.amount, refund: restFen } };
  await tx.manager.update(Refund, { refundNo }, { forgottenFen: report.amountFen, request: rest });
  await renumber(tx, await lockRefund(tx, refund), `${paid}; sending ${formatYuan(restFen)} more`);
  return true;
}

function tellStaff(
  tx: Transaction,
  { refundNo: subject, orderNo, tenantId }: Pick<Refund, 'refundNo' | 'orderNo' | 'tenantId'>,
  problem: string,
): void {
  tx.raiseAlert({ kind: 'refund_mismatch', subject, orderNo, tenantId, message: `${problem}.` });
  tx.record(orderNo, 'refund_mismatch', problem);
}

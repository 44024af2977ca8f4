import { RefundSucceeded } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import { formatYuan } from '#libs/money';
import { Refund } from './refund.entity.js';
import { judgeReport, type RefundReport, type RefundVerdict } from './refund.rules.js';

export function lockRefund(tx: Transaction, { refundNo }: Refund): Promise<Refund> {
  const lock = { mode: 'for_no_key_update' } as const;
  return tx.manager.findOneOrFail(Refund, { where: { refundNo }, lock });
}

/** Notifications and replies both end here, under the refund's lock. */
export async function recordRefund(
  tx: Transaction,
  refund: Refund,
  report: RefundReport,
): Promise<RefundVerdict> {
  const verdict = judgeReport(refund, report);
  if (verdict.kind === 'mismatch') await flagRefund(tx, refund, 'refund_mismatch', verdict.problem);
  if (verdict.kind !== 'moved') return verdict;

  const { refundNo, orderNo, tenantId, amountFen } = refund;
  const move = (changes: Partial<Refund> = {}): Promise<unknown> =>
    tx.manager.update(
      Refund,
      { refundNo },
      { state: verdict.next, refundId: report.refundId, problem: null, ...changes },
    );

  switch (verdict.next) {
    case 'processing':
      await move();
      tx.record(orderNo, 'refund_accepted', `WeChat is returning ${formatYuan(amountFen)}`);
      break;
    case 'succeeded':
      await move({ succeededAt: report.succeededAt ?? new Date(), dueAt: null });
      tx.emit(RefundSucceeded, { refundNo, orderNo, tenantId, amountFen });
      tx.record(orderNo, 'refund_paid', `WeChat returned ${formatYuan(amountFen)}`);
      break;
    case 'abnormal':
      // It can still succeed once someone has dealt with it, so it stays watched.
      await move();
      await flagRefund(tx, refund, 'refund_stuck', "ABNORMAL: settle it in WeChat Pay's console");
      break;
    case 'closed':
      await move({ dueAt: null });
      await flagRefund(tx, refund, 'refund_stuck', 'CLOSED: WeChat failed to pay it');
      break;
  }
  return verdict;
}

/** Tells staff, once. The refund keeps its state and its schedule. */
export async function flagRefund(
  tx: Transaction,
  refund: Refund,
  kind: 'refund_mismatch' | 'refund_stuck',
  problem: string,
): Promise<void> {
  if (refund.problem === problem) return;
  const { refundNo, orderNo, tenantId, amountFen } = refund;
  await tx.manager.update(Refund, { refundNo }, { problem });
  const message = `The refund of ${formatYuan(amountFen)} needs attention. ${problem}.`;
  tx.raiseAlert({ kind, subject: refundNo, orderNo, tenantId, message });
  tx.record(orderNo, kind, problem);
}

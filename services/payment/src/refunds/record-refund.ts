import { RefundSucceeded, toTimestamp, UnwantedPaymentReturned } from '#libs/contracts';
import type { Transaction } from '#libs/messaging';
import { formatYuan } from '#libs/money';
import { watch } from '../follow-up/watch.queries.js';
import { numberOfTry } from '../wechat/requests.rules.js';
import { Refund } from './refund.entity.js';
import {
  AUTOMATIC_TRIES,
  judgeReport,
  type RefundReport,
  type RefundVerdict,
} from './refund.rules.js';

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
  const { outRefundNo } = report;
  if (verdict.kind === 'paid_twice') {
    const problem = `WeChat paid both ${refund.outRefundNo} and ${outRefundNo}, one of which it had closed`;
    await flagRefund(tx, refund, 'refund_paid_twice', problem);
  }
  if (verdict.kind !== 'moved') return verdict;

  const { refundNo, orderNo, amountFen } = refund;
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
    case 'succeeded': {
      const succeededAt = report.succeededAt ?? new Date();
      await move({ outRefundNo, succeededAt, dueAt: null });
      if (refund.wasStuck) {
        tx.clearAlerts({ kinds: ['refund_stuck'], subject: refundNo, tenantId: refund.tenantId });
      }
      announceRefund(tx, refund, succeededAt);
      tx.record(orderNo, 'refund_paid', `WeChat returned ${formatYuan(amountFen)}`);
      if (outRefundNo !== refund.outRefundNo) {
        const problem = `WeChat paid ${outRefundNo} after closing it. Check that it does not pay ${refund.outRefundNo} too`;
        await flagRefund(tx, refund, 'refund_mismatch', problem);
      }
      break;
    }
    case 'abnormal':
      // It can still succeed once someone has dealt with it, so it stays watched.
      await move();
      await flagRefund(tx, refund, 'refund_stuck', "ABNORMAL: settle it in WeChat Pay's console");
      break;
    case 'closed':
      await move({ dueAt: null });
      if (refund.tries < AUTOMATIC_TRIES) await renumber(tx, refund);
      else
        await flagRefund(
          tx,
          refund,
          'refund_stuck',
          `CLOSED: WeChat failed to pay it ${refund.tries} times`,
        );
      break;
  }
  return verdict;
}

export function announceRefund(tx: Transaction, refund: Refund, succeededAt: Date): void {
  const { refundNo, orderNo, tenantId, amountFen, askedBy } = refund;
  const paid = { refundNo, orderNo, tenantId, amountFen, succeededAt: toTimestamp(succeededAt) };
  tx.emit(askedBy === 'order' ? RefundSucceeded : UnwantedPaymentReturned, paid);
}

/** Only for a refund under whose last number WeChat will pay nothing more. */
export async function renumber(
  tx: Transaction,
  refund: Refund,
  why = `WeChat closed ${refund.outRefundNo}; trying again`,
): Promise<void> {
  const { refundNo, orderNo } = refund;
  const tries = refund.tries + 1;
  const outRefundNo = numberOfTry(refundNo, tries);
  const request = { ...refund.request, out_refund_no: outRefundNo };
  await tx.manager.update(
    Refund,
    { refundNo },
    { state: 'owed', tries, outRefundNo, request, refundId: null, problem: null },
  );
  await watch(tx, 'refund', refundNo);
  tx.record(orderNo, 'refund_renumbered', why);
}

/** Tells staff, once. The refund keeps its state and its schedule. */
export async function flagRefund(
  tx: Transaction,
  refund: Refund,
  kind: 'refund_mismatch' | 'refund_stuck' | 'refund_paid_twice',
  problem: string,
): Promise<void> {
  if (refund.problem === problem) return;
  const { refundNo, orderNo, tenantId, amountFen } = refund;
  const wasStuck = refund.wasStuck || kind === 'refund_stuck';
  await tx.manager.update(Refund, { refundNo }, { problem, wasStuck });
  const message = `The refund of ${formatYuan(amountFen)} needs attention. ${problem}.`;
  tx.raiseAlert({ kind, subject: refundNo, orderNo, tenantId, message });
  tx.record(orderNo, kind, problem);
}

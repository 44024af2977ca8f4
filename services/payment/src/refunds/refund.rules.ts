import { findMismatch } from '../wechat/outcome.rules.js';
import { numberOfTry } from '../wechat/requests.rules.js';

/** WeChat takes 64 bytes, of which a later try's suffix needs a few. */
export const REFUND_NO = /^\w{1,60}$/;

/** After this many numbers have been closed, a person must ask for each further one. */
export const AUTOMATIC_TRIES = 3;

/** `owed` until WeChat is known to have accepted it. All but `succeeded` are still a debt. */
export type RefundState = 'owed' | 'processing' | 'abnormal' | 'closed' | 'succeeded';

export const REFUND_STATUSES = ['PROCESSING', 'SUCCESS', 'CLOSED', 'ABNORMAL'] as const;

/** What WeChat says about a refund, in a notification or in a reply. */
export interface RefundReport {
  readonly outRefundNo: string;
  readonly outTradeNo: string;
  readonly refundId: string;
  readonly amountFen: number;
  readonly status: (typeof REFUND_STATUSES)[number];
  readonly succeededAt?: Date;
  /** Only a notification names it. */
  readonly mchId?: string;
}

export interface RefundFacts {
  readonly refundNo: string;
  readonly tries: number;
  readonly outRefundNo: string;
  readonly outTradeNo: string;
  readonly mchId: string;
  readonly amountFen: number;
  readonly forgottenFen: number;
  readonly state: RefundState;
}

export type RefundVerdict =
  | { readonly kind: 'moved'; readonly next: Exclude<RefundState, 'owed'> }
  | { readonly kind: 'paid_twice' }
  | { readonly kind: 'no_news' }
  | { readonly kind: 'mismatch'; readonly problem: string };

const STATE_OF = {
  PROCESSING: 'processing',
  ABNORMAL: 'abnormal',
  CLOSED: 'closed',
  SUCCESS: 'succeeded',
} as const;

/** Reports overtake each other, so a refund only ever moves along this list. */
const PROGRESS: readonly RefundState[] = ['owed', 'processing', 'abnormal', 'closed', 'succeeded'];

type Numbered = Pick<RefundFacts, 'refundNo' | 'tries' | 'forgottenFen'>;

/** Oldest first, without one that a forgotten refund had taken. */
export function numbersOf({ refundNo, tries, forgottenFen }: Numbered): string[] {
  const numbers = Array.from({ length: tries }, (_, n) => numberOfTry(refundNo, n + 1));
  return forgottenFen > 0 ? numbers.slice(1) : numbers;
}

/** Whether WeChat has paid under a new refund's first number, and only the amount does not fit. */
export function isOtherAmountPaid(refund: RefundFacts, report: RefundReport): boolean {
  const { state, tries, amountFen } = refund;
  if (state !== 'owed' || tries > 1 || report.amountFen === amountFen) return false;
  const otherwise = judgeReport(refund, { ...report, amountFen });
  return otherwise.kind === 'moved' && otherwise.next === 'succeeded';
}

export function judgeReport(refund: RefundFacts, report: RefundReport): RefundVerdict {
  const isCurrent = report.outRefundNo === refund.outRefundNo;
  const isOurs = numbersOf(refund).includes(report.outRefundNo);
  const problem = findMismatch({
    merchant: [report.mchId ?? refund.mchId, refund.mchId],
    refund: [report.outRefundNo, isOurs ? report.outRefundNo : refund.outRefundNo],
    order: [report.outTradeNo, refund.outTradeNo],
    amount: [report.amountFen, refund.amountFen - refund.forgottenFen],
  });
  if (problem) return { kind: 'mismatch', problem };

  const next = STATE_OF[report.status];
  // Of a number that was given up, only a payment matters: it settles the debt all the same.
  if (!isCurrent && next !== 'succeeded') return { kind: 'no_news' };
  if (!isCurrent && refund.state === 'succeeded') return { kind: 'paid_twice' };
  const isNews = PROGRESS.indexOf(next) > PROGRESS.indexOf(refund.state);
  return isNews ? { kind: 'moved', next } : { kind: 'no_news' };
}

/** Why a new refund cannot be taken out of a payment, if it cannot. */
export function objectionTo(
  { refundNo, amountFen }: { readonly refundNo: string; readonly amountFen: number },
  paid: { readonly amountFen: number; readonly refundFen: number },
): string | undefined {
  if (!REFUND_NO.test(refundNo)) return 'its number is not 1 to 60 letters, digits and _';
  if (amountFen < 1) return 'its amount is zero';
  const leftFen = paid.amountFen - paid.refundFen;
  return amountFen > leftFen ? `only ${leftFen} fen of the payment are left` : undefined;
}

/** If WeChat paid an earlier number after all, the last one is not known to be closed. */
export function closedNumbersOf(refund: Numbered & Pick<RefundFacts, 'outRefundNo'>): string[] {
  return numbersOf(refund)
    .slice(0, -1)
    .filter((number) => number !== refund.outRefundNo);
}

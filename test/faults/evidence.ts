// What a run has to go by. Times are in milliseconds since 1970, but for the platform's own.
import type { PlannedFault, PlannedOrder } from './plan.js';

/** What the run itself did about an order. */
export interface VisitRecord extends PlannedOrder {
  startedAt: number;
  placedAt?: number;
  orderNo?: string;
  payPackage?: string;
  /** What staff confirmed, in fen or a spend's coins. It may have come too late to take effect. */
  staffRefund?: { amount: number; startedAt: number; endedAt?: number };
  gaveUp?: string;
}

export interface FaultRecord extends PlannedFault {
  /** A process, a store, a machine or `order <position>`. */
  target: string;
  fired?: { at: number; healedAt: number };
}

/** The platform's word, from the staff API. */
export interface StaffOrder {
  payment: string;
  fulfilment: string;
  amountFen: number;
  refundedFen: number;
  delivered: number;
  returnedCoins?: number;
  walletId?: string;
  paidAt: string | null;
  finishedAt: string | null;
  doubt: { reason: string; since: string; machineStopped: boolean } | null;
  questions: { settled: { answer: string } };
  decisions: unknown[];
  reversals: unknown[];
  timeline: { at: string; step: string }[];
}

/** One run of a board's motor, or one job in a printer. */
export interface Output {
  machine: string;
  /** The command's id, or the printer's file. */
  source: string;
  /** The coins or sides that came out. */
  units: number;
  /** Of the order that it belongs to, if it belongs to any. */
  position?: number;
}

export interface Sale extends VisitRecord {
  platform?: StaffOrder;
  /** WeChat's word. Missing for a spend. */
  money?: { paidFen: number; refundedFen: number };
  /** Its board's word: it lost power in this payout, and cannot say how it ended. */
  isBoardUnsure?: boolean;
  /** When its printer had the whole file. */
  reachedPrinterAt?: number;
}

export interface Wallet {
  id: string;
  availableCoins: number;
  frozenCoins: number;
  valueFen: number;
}

export interface Reconciliation {
  date: string;
  bill: string;
  inFlight: number;
  differenceCount: number;
  /** The first 200. */
  differences: {
    kind: string;
    subject: string;
    orderNo: string | null;
    left: { source: string; says: string };
    right: { source: string; says: string };
  }[];
}

export interface Evidence {
  sales: Sale[];
  faults: FaultRecord[];
  outputs: Output[];
  wallets: Wallet[];
  /** Each account's balance, with debits positive. */
  ledger: Record<string, number>;
  reconciliations: Reconciliation[];
  /** Crashes, dead letters, and waits that ran out. */
  unrest: string[];
}

/** Printed on every page of an order. */
export const markOf = (position: number) => `of order ${position}.`;

export const isOpen = ({ fulfilment }: { fulfilment: string }) =>
  fulfilment === 'waiting' || fulfilment === 'in_progress';

export const isInReview = ({ platform }: Sale) => platform?.fulfilment === 'review';

export const haveStaffActed = ({ platform }: Sale) =>
  platform !== undefined && platform.decisions.length + platform.reversals.length > 0;

/** Staff who stop an order close it without the machine's count, and know that it may differ. */
export const wasStopped = (sale: Sale) => sale.twist === 'staff stop it' && haveStaffActed(sale);

export const sum = <T>(items: T[], amountOf: (item: T) => number) =>
  items.reduce((total, item) => total + amountOf(item), 0);

/** Whether nothing more will happen to it without a person. */
export function isAtRest({ platform, money }: Sale): boolean {
  if (!platform) return true;
  if (money?.paidFen === 0) return platform.fulfilment !== 'in_progress';
  // A machine that has not said its last word can still close a review.
  if (platform.doubt) return platform.doubt.machineStopped;
  return (
    ['paid', 'partly_refunded', 'refunded'].includes(platform.payment) &&
    !isOpen(platform) &&
    ['yes', 'not_applicable'].includes(platform.questions.settled.answer)
  );
}

import type { Evidence, FulfilmentState, NameOf, OutputState } from '#libs/contracts';
import type { TimelineStep } from './timeline.rules.js';

export const ANSWERS = ['yes', 'no', 'partly', 'unknown', 'not_yet', 'not_applicable'] as const;

/** What an answer can rest on. docs/staff-orders.md says what each means. */
export const BASES = [
  'service_silent',
  'awaiting_payment',
  'never_paid',
  'wechat_payment',
  'wallet_coins',
  'payment_disputed',
  'top_up',
  'paid_too_late',
  'awaiting_dispatch',
  'never_sent',
  'command_sent',
  'send_unconfirmed',
  'job_released',
  'job_submitted',
  'earlier_round',
  'awaiting_device',
  'board_receipt',
  'printer_count',
  'spooler_word',
  'printer_report',
  'device_uncertain',
  'device_contradicts',
  'staff_finding',
  'restored',
  'order_open',
  'booking_pending',
  'refund_owed',
  'all_refunded',
  'earnings_booked',
] as const;

export interface Finding {
  readonly answer: (typeof ANSWERS)[number];
  readonly basis: (typeof BASES)[number];
  /** When what it rests on happened. */
  readonly at: Date | null;
}

export interface Findings {
  readonly paid: Finding;
  readonly sent: Finding;
  readonly acted: Finding;
  readonly settled: Finding;
}

export interface OrderFacts {
  readonly goods: 'print' | 'coins' | 'top_up';
  readonly fromWallet: boolean;
  readonly fulfilment: NameOf<typeof FulfilmentState>;
  readonly paidAt: Date | null;
  readonly finishedAt: Date | null;
  readonly outputRequested: boolean;
  /** From a backup, so that what is not recorded may have happened all the same. */
  readonly restored: boolean;
  readonly round: number;
  readonly ordered: number;
  readonly delivered: number;
  readonly carried: number;
  readonly reported: number;
  readonly evidence: NameOf<typeof Evidence> | null;
  /** When a person last decided it. */
  readonly decidedAt: Date | null;
  readonly chargedFen: number;
  readonly refundOwedFen: number;
  /** How many it has asked for. That of a second payment is not the order's. */
  readonly refunds: number;
}

export interface RoundFacts {
  readonly round: number;
  readonly state: NameOf<typeof OutputState>;
  /** Present once it is finished. */
  readonly delivered?: number;
}

type Steps = readonly Pick<TimelineStep, 'step' | 'at'>[];

/** What each service says, with steps oldest first. Null if it did not answer. */
export interface Facts {
  readonly order: OrderFacts;
  readonly payment: { readonly steps: Steps } | null;
  readonly output: { readonly steps: Steps; readonly rounds: readonly RoundFacts[] } | null;
  readonly settlement: { readonly steps: Steps; readonly bookedFen: number } | null;
}

const SILENT = finding('unknown', 'service_silent');
const RESTORED = finding('unknown', 'restored');
const ROUND_STARTS = ['command_created', 'command_refused', 'job_queued'];
const RESULTS = ['receipt_accepted', 'job_printed', 'job_partly_printed', 'job_failed'];
const DOUBTS = ['command_unanswered', 'receipt_doubted', 'job_uncertain'];

/** Each is answered by the service that knows, and never inferred from what came after. */
export function answerQuestions(facts: Facts): Findings {
  return {
    paid: wasPaid(facts),
    sent: wasSent(facts),
    acted: didDeviceAct(facts),
    settled: wasSettled(facts),
  };
}

function wasPaid({ order, payment }: Facts): Finding {
  const { paidAt, fromWallet } = order;
  if (paidAt) return finding('yes', fromWallet ? 'wallet_coins' : 'wechat_payment', paidAt);
  if (!payment) return SILENT;

  // The order is the second to hear.
  const received = lastOf(payment.steps, 'payment_received');
  if (received) return finding('yes', 'wechat_payment', received);
  const closed = lastOf(payment.steps, 'payment_closed');
  const stuck = closed ? undefined : lastOf(payment.steps, 'payment_stuck');
  const disputed = lastOf(payment.steps, 'payment_mismatch') ?? stuck;
  if (disputed) return finding('unknown', 'payment_disputed', disputed);
  if (order.fulfilment === 'waiting') return finding('not_yet', 'awaiting_payment');
  return finding('no', 'never_paid', closed ?? order.finishedAt);
}

function wasSent(facts: Facts): Finding {
  const { order, output } = facts;
  if (!order.outputRequested) return withoutOutput(facts);
  if (!output) return SILENT;

  const { steps, rounds } = output;
  const starts = steps.flatMap(({ step }, index) => (ROUND_STARTS.includes(step) ? [index] : []));
  const start = starts[order.round - 1] ?? steps.length;
  const now = sendingIn(steps.slice(start));
  if (now) return now;
  if (order.restored) return RESTORED;
  const earlier = sendingIn(steps.slice(0, start));
  if (earlier?.answer === 'yes') return finding('partly', 'earlier_round', earlier.at);
  if (earlier) return earlier;

  if (isUnderWay(order, rounds)) return finding('not_yet', 'awaiting_dispatch');
  return finding('no', 'never_sent', steps.at(-1)?.at);
}

/** A withdrawn job is followed by one for a spare printer, unless the order has stopped meanwhile. */
function isUnderWay(order: OrderFacts, rounds: readonly RoundFacts[]): boolean {
  const state = rounds.find(({ round }) => round === order.round)?.state ?? 'open';
  return state === 'open' || (state === 'withdrawn' && order.fulfilment === 'in_progress');
}

function sendingIn(steps: Steps): Finding | undefined {
  const submitted = lastOf(steps, 'job_submitted');
  if (submitted) return finding('yes', 'job_submitted', submitted);
  const released = lastOf(steps, 'job_submitting');
  if (released) return finding('yes', 'job_released', released);

  const sends = steps.filter(({ step }) => step === 'command_sent');
  const [first] = sends;
  if (!first) return undefined;
  // An attempt that the broker did not confirm may have arrived all the same.
  return sends.length > countOf(steps, 'publish_failed')
    ? finding('yes', 'command_sent', first.at)
    : lastOf(steps, 'receipt_accepted', 'receipt_doubted')
      ? finding('yes', 'board_receipt', first.at)
      : finding('unknown', 'send_unconfirmed', first.at);
}

/** Only the device's own word counts. What a person found decides the money, and not this. */
function didDeviceAct(facts: Facts): Finding {
  const { order, output } = facts;
  if (!order.outputRequested) return withoutOutput(facts);
  if (!output) return SILENT;

  const { steps, rounds } = output;
  const counted = rounds.reduce((sum, { delivered = 0 }) => sum + delivered, 0);
  const current = rounds.find(({ round }) => round === order.round);
  const reportedAt = lastOf(steps, ...RESULTS);
  if (counted >= order.ordered) return finding('yes', wordOf(order), reportedAt);
  if (order.restored) return RESTORED;
  const isInDoubt = rounds.some(({ state }) => state === 'uncertain');
  if (isUnderWay(order, rounds)) {
    if (counted > 0) return finding('partly', 'awaiting_device', reportedAt);
    return finding(isInDoubt ? 'unknown' : 'not_yet', 'awaiting_device');
  }

  if (isInDoubt) {
    const isDecided = order.decidedAt !== null && order.fulfilment !== 'review';
    return isDecided
      ? finding('unknown', 'staff_finding', order.decidedAt)
      : finding('unknown', 'device_uncertain', lastOf(steps, ...DOUBTS));
  }
  if (order.reported > order.carried + (current?.delivered ?? 0)) {
    return finding('unknown', 'device_contradicts', steps.at(-1)?.at);
  }
  if (counted > 0) return finding('partly', wordOf(order), reportedAt);
  return sendingIn(steps) && order.evidence !== 'never_sent'
    ? finding('no', wordOf(order), reportedAt)
    : finding('no', 'never_sent', steps.at(-1)?.at);
}

/** The order keeps the kind of a printer's evidence only if that result is what finished it. */
function wordOf({ goods, evidence }: OrderFacts): Finding['basis'] {
  if (goods !== 'print') return 'board_receipt';
  return evidence === 'printer_count' || evidence === 'spooler_word' ? evidence : 'printer_report';
}

function withoutOutput(facts: Facts): Finding {
  const { goods, fulfilment } = facts.order;
  if (goods === 'top_up') return finding('not_applicable', 'top_up');
  const { answer: paid, at } = wasPaid(facts);
  if (fulfilment === 'waiting') {
    return finding('not_yet', paid === 'yes' ? 'awaiting_dispatch' : 'awaiting_payment');
  }
  if (paid === 'yes') return finding('no', 'paid_too_late', at);
  return finding('no', paid === 'no' ? 'never_paid' : 'never_sent');
}

/** Settled means that every fen is at rest: booked as earnings, or back with the customer. */
function wasSettled(facts: Facts): Finding {
  const { order, payment, settlement } = facts;
  const { fulfilment, chargedFen } = order;
  if (!order.paidAt) return settledWhileUnpaid(order, wasPaid(facts));
  if (fulfilment === 'in_progress' || fulfilment === 'review') {
    return finding('not_yet', 'order_open');
  }

  const owes = order.refundOwedFen > 0 || owesSecondPayment(order, payment?.steps ?? []);
  if (order.delivered === 0 || order.goods === 'top_up') {
    if (owes) return finding('not_yet', 'refund_owed');
    if (order.delivered > 0) return finding('not_applicable', 'top_up');
    const at = order.fromWallet ? order.finishedAt : lastOf(payment?.steps ?? [], 'refund_paid');
    return finding('yes', 'all_refunded', at);
  }

  if (!settlement) return SILENT;
  const bookedAt = lastOf(settlement.steps, 'earnings_booked', 'earnings_reversed');
  if (!bookedAt || (settlement.bookedFen === 0 && chargedFen > 0)) {
    return finding('not_yet', 'booking_pending');
  }
  if (settlement.bookedFen !== chargedFen) return finding('partly', 'booking_pending', bookedAt);
  if (owes) return finding('partly', 'refund_owed', bookedAt);
  return finding(
    'yes',
    chargedFen === 0 && !order.fromWallet ? 'all_refunded' : 'earnings_booked',
    bookedAt,
  );
}

/** That the order knows of no payment does not show that there is no money to account for. */
function settledWhileUnpaid({ fulfilment }: OrderFacts, paid: Finding): Finding {
  if (fulfilment === 'waiting') {
    return finding('not_yet', paid.answer === 'yes' ? 'order_open' : 'awaiting_payment');
  }
  if (paid.answer === 'yes') return finding('not_yet', 'refund_owed');
  return paid.answer === 'no' ? finding('not_applicable', 'never_paid') : paid;
}

/** `payment` returns it without telling the order. */
function owesSecondPayment({ refunds }: OrderFacts, steps: Steps): boolean {
  const extra = countOf(steps, 'paid_twice');
  return extra > 0 && countOf(steps, 'refund_paid') < refunds + extra;
}

export function countOf(steps: Steps, name: string): number {
  return steps.filter(({ step }) => step === name).length;
}

function lastOf(steps: Steps, ...names: string[]): Date | undefined {
  return steps.findLast(({ step }) => names.includes(step))?.at;
}

function finding(answer: Finding['answer'], basis: Finding['basis'], at?: Date | null): Finding {
  return { answer, basis, at: at ?? null };
}

import {
  countOf,
  type Facts,
  lastOf,
  type OrderFacts,
  type RoundFacts,
  type Steps,
} from './facts.rules.js';
import { type Finding, finding, SILENT } from './finding.rules.js';
import { wasPaid } from './money.rules.js';

const RESTORED = finding('unknown', 'restored');
const ROUND_STARTS = ['command_created', 'command_refused', 'job_queued'];
const RESULTS = ['receipt_accepted', 'job_printed', 'job_partly_printed', 'job_failed'];
const DOUBTS = ['command_unanswered', 'receipt_doubted', 'job_uncertain'];

export function wasSent(facts: Facts): Finding {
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
export function didDeviceAct(facts: Facts): Finding {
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

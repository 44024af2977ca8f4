import { countOf, type Facts, lastOf, type OrderFacts, type Steps } from './facts.rules.js';
import { type Finding, finding, SILENT } from './finding.rules.js';

export function wasPaid({ order, payment }: Facts): Finding {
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

/** Settled means that every fen is at rest: booked as earnings, or back with the customer. */
export function wasSettled(facts: Facts): Finding {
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

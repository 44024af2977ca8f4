// Which orders a fault could have touched: by their path, their machine and their time.
import type { FaultRecord, Sale } from './evidence.js';
import { FAULT_KINDS, type FaultName } from './fault-kinds.js';

/** Only these destroy what a machine knows. After any other, its word must close the review. */
const CAUSES_OF_REVIEW: FaultName[] = [
  'board power cut',
  'board off at payment',
  'printer power cut',
  'printer drops job',
  'kill agent',
];

const REVIEW_STEPS = ['order_in_review', 'job_uncertain', 'receipt_doubted'];
const MONEY_STEPS = ['earnings_booked', 'earnings_reversed', 'order_refunded'];

function latest({ platform }: Sale, steps: string[]): number | undefined {
  const times = [
    platform?.finishedAt,
    platform?.doubt?.since,
    platform?.timeline.findLast(({ step }) => steps.includes(step))?.at,
  ].flatMap((at) => (at ? [Date.parse(at)] : []));
  return times.length > 0 ? Math.max(...times) : undefined;
}

/** When its machine's part was over. */
const outputEndOf = (sale: Sale) => latest(sale, REVIEW_STEPS);

/** When it was booked, refunded or left to a person. A wallet's refund is no part of its top-up. */
export const endOf = (sale: Sale) =>
  latest(sale, sale.purchase === 'top-up' ? [] : [...REVIEW_STEPS, ...MONEY_STEPS]);

/** The orders that needed the fault's target at the instant when it fired. */
export function inFlightAt(fault: FaultRecord, sales: Sale[]): Sale[] {
  if (!fault.fired) return [];
  const { at } = fault.fired;
  if (FAULT_KINDS[fault.name].on === 'wechat') return [sales[fault.position]];
  return sales.filter((sale) => {
    const [from, until] = spanOf(fault, sale);
    return isOnPath(fault, sale) && from <= at && at <= until;
  });
}

export function causeOfReview(sale: Sale, faults: FaultRecord[]): FaultRecord | undefined {
  // A fault is no excuse for the orders that only waited at its machine.
  if (sale.purchase !== 'print' && !sale.isBoardUnsure) return undefined;
  const [paidAt, endedAt] = [Date.parse(sale.platform?.paidAt ?? ''), outputEndOf(sale) ?? NaN];
  return faults.find(
    (fault) =>
      CAUSES_OF_REVIEW.includes(fault.name) &&
      isOnPath(fault, sale) &&
      fault.fired !== undefined &&
      fault.fired.at <= endedAt &&
      fault.fired.healedAt >= (sale.reachedPrinterAt ?? paidAt),
  );
}

function isOnPath({ name, target }: FaultRecord, { purchase, store, machine }: Sale): boolean {
  switch (FAULT_KINDS[name].on) {
    case 'machine':
      return target === machine && purchase !== 'top-up';
    case 'store':
      return (
        target === store && (name === 'kill agent' ? purchase === 'print' : purchase !== 'top-up')
      );
    case 'document':
    case 'print-dispatch':
      return purchase === 'print';
    case 'device-command':
    case 'mqtt-bridge':
    case 'mosquitto':
      return purchase === 'coins' || purchase === 'spend';
    case 'payment':
      return purchase !== 'spend';
    default:
      return true;
  }
}

/** From when until when the order needed the fault's target. */
function spanOf({ name }: FaultRecord, sale: Sale): [number, number] {
  const { startedAt, placedAt = startedAt, staffRefund } = sale;
  const endedAt = Math.max(endOf(sale) ?? placedAt, staffRefund?.endedAt ?? 0);
  switch (FAULT_KINDS[name].on) {
    case 'gateway':
    case 'catalog':
      return [startedAt, placedAt];
    case 'document':
      return [startedAt, outputEndOf(sale) ?? placedAt];
    case 'admin':
      return [staffRefund?.startedAt ?? Infinity, staffRefund?.endedAt ?? 0];
    case 'order':
    case 'payment':
    case 'postgres':
    case 'nats':
      return [startedAt, endedAt];
    case 'settlement':
      return [placedAt, endedAt];
    default:
      return [placedAt, outputEndOf(sale) ?? placedAt];
  }
}

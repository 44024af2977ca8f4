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

/** When it was delivered and booked, or refunded, or given to a person. */
export function endOf({ platform }: Sale): number | undefined {
  if (!platform) return undefined;
  const times = [
    platform.finishedAt,
    platform.timeline.find(({ step }) => step === 'earnings_booked')?.at,
    platform.doubt?.since,
    platform.doubt && platform.timeline.findLast(({ step }) => /uncertain|doubted/.test(step))?.at,
  ].flatMap((at) => (at ? [Date.parse(at)] : []));
  return times.length > 0 ? Math.max(...times) : undefined;
}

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
  const [paidAt, endedAt] = [Date.parse(sale.platform?.paidAt ?? ''), endOf(sale) ?? NaN];
  return faults.find(
    (fault) =>
      CAUSES_OF_REVIEW.includes(fault.name) &&
      isOnPath(fault, sale) &&
      fault.fired !== undefined &&
      fault.fired.at <= endedAt &&
      fault.fired.healedAt >= paidAt,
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
    case 'admin':
      return [staffRefund?.startedAt ?? Infinity, staffRefund?.endedAt ?? 0];
    case 'order':
    case 'payment':
    case 'document':
    case 'postgres':
    case 'nats':
      return [startedAt, endedAt];
    default:
      return [placedAt, endOf(sale) ?? placedAt];
  }
}

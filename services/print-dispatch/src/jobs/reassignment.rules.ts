import { describeLack, type Fields, findLack, type PrintTicket, Refusal } from '#libs/contracts';
import { offlineSince, type PrinterNews, unavailableReason } from '../printers/printer.rules.js';
import { sameCapabilities } from '../printers/queue.rules.js';
import { later } from '../time.rules.js';
import type { JobFacts } from './job.rules.js';

// The conditions that dispatch can judge. The price and the customer's consent are for `order`.

export const ALREADY_PRINTING = Refusal.conflict(
  'already_printing',
  'The job may have reached the printer already.',
);

export const JOB_MOVED = Refusal.conflict('job_moved', 'The job has moved to another printer.');

export interface Situation {
  readonly job: JobFacts;
  /** In this round or an earlier one. */
  readonly passedGate: boolean;
  readonly printer: PrinterNews | undefined;
}

export function checkMovable(
  { job, passedGate, printer }: Situation,
  offlineAfterMs: number,
): Refusal | undefined {
  if (passedGate) return ALREADY_PRINTING;
  if (job.state === 'withdrawn') return JOB_MOVED;
  if (job.state === 'leased') {
    return Refusal.conflict('lease_live', 'Its own printer is about to print the job.');
  }
  if (job.state !== 'queued' || !printer)
    return Refusal.conflict('job_ended', 'The job has ended.');

  const since = offlineSince(printer, offlineAfterMs);
  const { reassignAfterSeconds } = job.policy;
  const latestStart = later(printer.now, -reassignAfterSeconds * 1_000);
  if (since && since <= latestStart && job.queuedAt <= latestStart) return undefined;
  return Refusal.conflict(
    'printer_not_offline',
    `A job can move once its printer has been offline for ${reassignAfterSeconds} s after payment.`,
  );
}

export function checkSpare(
  ticket: Fields<PrintTicket>,
  own: PrinterNews,
  spare: PrinterNews | undefined,
  offlineAfterMs: number,
): Refusal | undefined {
  const isNeighbour = spare?.tenantId === own.tenantId && spare.storeId === own.storeId;
  if (!isNeighbour || unavailableReason(spare, offlineAfterMs) !== undefined) {
    return Refusal.conflict('spare_unavailable', 'That printer cannot take the job now.');
  }
  // Its own printer may have lost what the job needs, so being like it is not enough.
  const lack = findLack(ticket, spare.capabilities);
  if (lack) return Refusal.conflict('spare_differs', `${describeLack(lack, ticket)}.`);
  if (own.capabilities && spare.capabilities) {
    if (sameCapabilities(own.capabilities, spare.capabilities)) return undefined;
  }
  return Refusal.conflict('spare_differs', 'That printer does not have the same capabilities.');
}

import { isWholeCount, type Layout, pagesOf, readCount, sidesSurelyOut } from './count.rules.js';
import type { Holdup } from './printer.rules.js';

/** A job as its printer or spooler describes it, in IPP's words. */
export interface PrinterJob {
  readonly state: string;
  readonly reasons: readonly string[];
  /** Its own count, which may include blank backs. Every other count is of printed sides. */
  readonly impressions?: number;
  /** The printer says outright that it never began to process the job. */
  readonly neverStarted: boolean;
  /** A spooler is speaking, which counts what it passed on and not what came out. */
  readonly spooled: boolean;
  /** The spooler calls it completed, and the printer behind it was asked and does not know it. */
  readonly unconfirmed?: boolean;
  readonly holdup?: Holdup;
}

/** How an attempt ended, and what that rests on. */
export type Outcome =
  | {
      readonly kind: 'ended';
      readonly impressions: number;
      readonly evidence: 'printer_count' | 'spooler_word';
    }
  | { readonly kind: 'not_sent'; readonly reason: string }
  | { readonly kind: 'unknown'; readonly reason: string };

export type Sighting =
  | Outcome
  | { readonly kind: 'printing'; readonly impressions: number; readonly holdup?: Holdup }
  | { readonly kind: 'awaiting_document' };

/** `accepted` says that the printer confirmed taking the whole document. */
export function judgePrinterJob(
  job: PrinterJob | undefined,
  layout: Layout,
  accepted: boolean,
): Sighting {
  // Printers forget jobs, printed or not, after a while and when they restart.
  if (!job) return { kind: 'unknown', reason: 'The printer no longer knows the job' };
  const { state, reasons, spooled, holdup } = job;

  const isIncoming = reasons.includes('job-incoming') || reasons.includes('job-data-insufficient');
  // A printer that has begun ends a job that was cut short. A spooler may wait for the rest.
  if (isIncoming && (state.startsWith('pending') || (spooled && !accepted && !hasEnded(job)))) {
    return { kind: 'awaiting_document' };
  }
  // A spooler is done once a printer has the data, even a printer with no paper.
  const waitsInPrinter = spooled && state === 'completed' && holdup && holdup !== 'offline';
  if (hasEnded(job) && !waitsInPrinter) return judgeEnd(job, layout, accepted);

  const impressions = spooled ? 0 : sidesSurelyOut(layout, job.impressions ?? 0);
  return { kind: 'printing', impressions, holdup };
}

/** Whether a document may have reached a job that the journal has no record of sending. */
export function mayHaveDocument(job: PrinterJob | undefined): boolean {
  return job !== undefined && !(hasEnded(job) && job.state !== 'completed' && job.neverStarted);
}

export function hasEnded({ state }: Pick<PrinterJob, 'state'>): boolean {
  return ['completed', 'canceled', 'aborted'].includes(state);
}

function judgeEnd(job: PrinterJob, layout: Layout, accepted: boolean): Outcome {
  const { state, reasons, spooled, impressions = 0 } = job;
  const pages = pagesOf(layout);
  const completed = state === 'completed';
  const unknown = (what: string): Outcome => ({
    kind: 'unknown',
    reason: `The ${spooled ? 'spooler' : 'printer'} calls the job ${state}, ${what}`,
  });

  // It handed the job to something that cannot tell it the outcome.
  if (reasons.includes('queued-in-device')) return unknown('but only passed it on');
  if (!completed && job.neverStarted && impressions === 0) {
    return { kind: 'ended', impressions: 0, evidence: 'spooler_word' };
  }
  if (spooled) {
    if (!completed) return unknown('and cannot know what came out');
    if (job.holdup) return unknown('but the printer has gone offline');
  }

  // A printer that does not count says 0, so 0 is no count.
  const counted = `counted ${impressions} sides of ${pages}`;
  if (!completed) {
    if (impressions === 0) return unknown(`with no count (${reasons.join(', ')})`);
    const [sides, ...others] = readCount(layout, impressions);
    if (sides === undefined) return unknown(`but ${counted}`);
    if (others.length === 0)
      return { kind: 'ended', impressions: sides, evidence: 'printer_count' };
    return unknown(`and ${counted}: ${[sides, ...others].join(' or ')} printed sides came out`);
  }

  if (impressions > 0 && !isWholeCount(layout, impressions)) return unknown(`but ${counted}`);
  // A count without the blank backs is also that of a job which was cut short.
  const hasEveryPage = impressions >= pages;
  const hasErrors = reasons.some((reason) => reason.endsWith('-with-errors'));
  if (hasErrors && (spooled || !hasEveryPage)) return unknown('with errors');
  // A printer completes half a document as readily as a whole one.
  if (!accepted && !hasEveryPage) {
    const count = impressions === 0 ? 'with no count' : `but ${counted}`;
    return unknown(`${count}, and may have got only part of it`);
  }
  const evidence = spooled || impressions === 0 ? 'spooler_word' : 'printer_count';
  return { kind: 'ended', impressions: layout.impressions, evidence };
}

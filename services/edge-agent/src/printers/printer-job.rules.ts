/** A job as the printer describes it, in IPP's own words. */
export interface PrinterJob {
  readonly state: string;
  readonly reasons: readonly string[];
  readonly impressions?: number;
  /** The printer says outright that it never began to process the job. */
  readonly neverStarted: boolean;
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
  | { readonly kind: 'printing'; readonly impressions: number }
  | { readonly kind: 'awaiting_document' };

/** `accepted` says that the printer confirmed taking the whole document. */
export function judgePrinterJob(
  job: PrinterJob | undefined,
  ordered: number,
  accepted: boolean,
): Sighting {
  // Printers forget jobs, printed or not, after a while and when they restart.
  if (!job) return { kind: 'unknown', reason: 'The printer no longer knows the job' };
  const { state, reasons, impressions = 0 } = job;

  switch (state) {
    case 'completed':
    case 'canceled':
    case 'aborted':
      return judgeEnd(job, ordered, accepted);
    case 'pending':
    case 'pending-held':
      if (reasons.includes('job-incoming') || reasons.includes('job-data-insufficient')) {
        return { kind: 'awaiting_document' };
      }
      return { kind: 'printing', impressions };
    default:
      return { kind: 'printing', impressions };
  }
}

function judgeEnd(job: PrinterJob, ordered: number, accepted: boolean): Outcome {
  const { state, reasons, impressions = 0 } = job;
  const completed = state === 'completed';
  const unknown = (what: string): Outcome => ({
    kind: 'unknown',
    reason: `The printer calls the job ${state}, ${what}`,
  });

  // It handed the job to something that cannot tell it the outcome.
  if (reasons.includes('queued-in-device')) return unknown('but only passed it on');
  if (impressions === ordered || (impressions > 0 && impressions < ordered && !completed)) {
    return { kind: 'ended', impressions, evidence: 'printer_count' };
  }
  if (impressions > 0) return unknown(`but counted ${impressions} sides of ${ordered}`);

  // A printer completes half a document as readily as a whole one.
  if (completed && !accepted) return unknown('with no count, and may have got only part of it');
  // A printer that does not count says 0, so 0 is no count.
  if (completed && !reasons.some((reason) => reason.endsWith('completed-with-errors'))) {
    return { kind: 'ended', impressions: ordered, evidence: 'spooler_word' };
  }
  if (!completed && job.neverStarted)
    return { kind: 'ended', impressions: 0, evidence: 'spooler_word' };
  return unknown(`with no count (${reasons.join(', ')})`);
}

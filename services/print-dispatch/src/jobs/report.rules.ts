import {
  type AttemptEnded,
  type AttemptPrinting,
  Evidence,
  type Fields,
  type ReportAttemptRequest,
} from '#libs/contracts';
import { type Condition, readCondition } from '../printers/queue.rules.js';
import { asPhrase } from '../text.rules.js';
import { later } from '../time.rules.js';
import type { AttemptFacts, JobFacts, Result } from './job.rules.js';

export type Report = Exclude<Fields<ReportAttemptRequest>['report'], { case: undefined }>;

export interface Progress {
  readonly kind: 'progress';
  readonly impressions: number;
  readonly holdup: Condition | null;
}

export type Verdict =
  | { readonly kind: 'ignore' }
  | Progress
  | { readonly kind: 'release'; readonly reason: string }
  | { readonly kind: 'finish'; readonly result: Result; readonly reason?: string }
  | { readonly kind: 'review'; readonly reason: string }
  | { readonly kind: 'contradiction'; readonly delivered: number };

const IGNORE = { kind: 'ignore' } as const;

const RESTS_ON: Partial<Record<Evidence, Result['evidence']>> = {
  [Evidence.PRINTER_COUNT]: 'printer_count',
  [Evidence.SPOOLER_WORD]: 'spooler_word',
};

export function judgeReport(job: JobFacts, attempt: AttemptFacts, report: Report): Verdict {
  // Only the one attempt that passed the gate can speak for the job. Another can only let go.
  if (!attempt.gatePassedAt) {
    if (attempt.endedAt || report.case !== 'notSent') return IGNORE;
    return { kind: 'release', reason: asPhrase(report.value.reason) };
  }

  const verdict = readReport(job, attempt, report);
  const isLateEnd = verdict.kind === 'finish' && job.delivered === null;
  return attempt.closedAt && !isLateEnd ? judgeAfterword(job, attempt, verdict) : verdict;
}

/**
 * A copy of an agent's folder holds that agent's attempt as unsent, just as it would after a crash.
 * So another process is not believed while the one with the grant may still be about to send.
 */
export function isPremature(
  attempt: AttemptFacts,
  { report, processId }: Pick<Fields<ReportAttemptRequest>, 'report' | 'processId'>,
  now: Date,
  grantMs: number,
): boolean {
  if (report.case !== 'notSent' || processId === attempt.processId) return false;
  return attempt.gatePassedAt !== null && now < later(attempt.gatePassedAt, grantMs);
}

/** It changes no result, but any sign of output beyond what is known must reach a person. */
function judgeAfterword(job: JobFacts, attempt: AttemptFacts, said: Verdict): Verdict {
  if (said.kind === 'finish') {
    const { delivered } = said.result;
    return delivered === job.delivered ? IGNORE : { kind: 'contradiction', delivered };
  }
  const delivered = said.kind === 'progress' ? said.impressions : 0;
  const isMore = delivered > Math.max(attempt.impressionsSeen ?? 0, job.delivered ?? 0);
  const wasSent = job.evidence === 'never_sent' && attempt.impressionsSeen === null;
  return isMore || wasSent ? { kind: 'contradiction', delivered } : IGNORE;
}

function readReport(job: JobFacts, attempt: AttemptFacts, report: Report): Verdict {
  switch (report.case) {
    case 'printing':
      return readProgress(job, attempt, report.value);
    case 'ended':
      return readEnd(job, attempt, report.value);
    case 'unknown':
      return { kind: 'review', reason: asPhrase(report.value.reason) };
    case 'notSent':
      if (attempt.impressionsSeen !== null) {
        return {
          kind: 'review',
          reason: 'The agent saw the job in the printer, then denied sending it',
        };
      }
      return {
        kind: 'finish',
        result: { delivered: 0, evidence: 'never_sent' },
        reason: asPhrase(report.value.reason),
      };
  }
}

function readProgress(
  job: JobFacts,
  attempt: AttemptFacts,
  { impressions, holdup }: Fields<AttemptPrinting>,
): Progress {
  const condition = holdup === undefined ? 'ready' : readCondition(holdup);
  return {
    kind: 'progress',
    // Reports overtake one another.
    impressions: Math.min(Math.max(impressions, attempt.impressionsSeen ?? 0), job.impressions),
    holdup: condition === 'ready' ? null : condition,
  };
}

function readEnd(job: JobFacts, attempt: AttemptFacts, end: Fields<AttemptEnded>): Verdict {
  const { impressions: delivered } = end;
  const evidence = RESTS_ON[end.evidence];
  const seen = attempt.impressionsSeen ?? 0;

  if (!evidence) return { kind: 'review', reason: 'The result does not say what it rests on' };
  if (delivered > job.impressions) {
    return { kind: 'review', reason: `The agent reports ${delivered} sides of ${job.impressions}` };
  }
  if (delivered < seen) {
    return { kind: 'review', reason: `The printer's count fell from ${seen} to ${delivered}` };
  }
  return { kind: 'finish', result: { delivered, evidence } };
}

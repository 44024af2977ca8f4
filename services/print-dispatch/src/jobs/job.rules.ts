import { type Evidence, type NameOf, Refusal } from '#libs/contracts';
import { later, remainingMs } from '../time.rules.js';

// queued ─▶ leased ─▶ submitting ─▶ submitted ─▶ printed | partly_printed | failed
//    ▲────────┘ lease lapses  └────────┴─▶ uncertain ─▶ closed by a late report
export type JobState =
  | 'queued'
  | 'leased'
  | 'submitting'
  | 'submitted'
  | 'printed'
  | 'partly_printed'
  | 'failed'
  | 'uncertain';

export interface Result {
  readonly delivered: number;
  readonly evidence: NameOf<typeof Evidence>;
}

export interface Limits {
  readonly queueLimitMs: number;
  readonly maxLeases: number;
  readonly grantMs: number;
  readonly silenceMs: number;
  readonly durationLimitMs: number;
}

export interface JobFacts {
  readonly state: JobState;
  readonly impressions: number;
  readonly delivered: number | null;
  readonly attempts: number;
  readonly queuedAt: Date;
  readonly deadlineAt: Date | null;
}

export interface AttemptFacts {
  readonly processId: string;
  readonly gatePassedAt: Date | null;
  readonly impressionsSeen: number | null;
  readonly endedAt: Date | null;
}

export function finalState(impressions: number, delivered: number): JobState {
  if (delivered === 0) return 'failed';
  return delivered < impressions ? 'partly_printed' : 'printed';
}

/** Asking again, as after a lost reply, gives what is left of the first grant and never more. */
export function judgeGate(
  job: JobFacts,
  attempt: AttemptFacts,
  processId: string,
  now: Date,
  limits: Limits,
): Refusal | { readonly kind: 'granted' | 'repeat'; readonly validForMs: number } {
  if (attempt.processId !== processId) {
    return Refusal.forbidden('other_process', 'The lease belongs to another run of the agent.');
  }
  if (attempt.endedAt || remainingMs(job.deadlineAt, now) === 0) {
    return Refusal.conflict('lease_ended', 'The lease has ended.');
  }
  if (!attempt.gatePassedAt) return { kind: 'granted', validForMs: limits.grantMs };

  const validForMs = remainingMs(later(attempt.gatePassedAt, limits.grantMs), now);
  if (job.state === 'submitting' && validForMs > 0) return { kind: 'repeat', validForMs };
  return Refusal.conflict('grant_spent', 'The grant has been used or has run out.');
}

/** What becomes of a job whose lease ended before the gate, so that nothing was sent. */
export function judgeLostLease(
  job: JobFacts,
  now: Date,
  limits: Limits,
): { readonly kind: 'requeue'; readonly until: Date } | { readonly kind: 'give_up' } {
  const until = later(job.queuedAt, limits.queueLimitMs);
  const mayRetry = job.attempts < limits.maxLeases && until > now;
  return mayRetry ? { kind: 'requeue', until } : { kind: 'give_up' };
}

/** Each report puts off the review, but not for ever: a printer can be out of paper all night. */
export function reviewTime(gatePassedAt: Date, now: Date, limits: Limits): Date {
  const unheard = later(now, limits.silenceMs);
  const tooLong = later(gatePassedAt, limits.durationLimitMs);
  return unheard < tooLong ? unheard : tooLong;
}

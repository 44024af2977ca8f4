import {
  type Evidence,
  type Fields,
  type NameOf,
  type PrintPolicy,
  Refusal,
} from '#libs/contracts';
import { earlier, later, remainingMs } from '../time.rules.js';

// queued ─▶ leased ─▶ submitting ─▶ submitted ─▶ printed | partly_printed | failed
//    ▲────────┘ lease lapses  └────────┴─▶ uncertain ─▶ closed by a late report
//    └─▶ withdrawn, for another printer
export type JobState =
  | 'queued'
  | 'leased'
  | 'submitting'
  | 'submitted'
  | 'printed'
  | 'partly_printed'
  | 'failed'
  | 'uncertain'
  | 'withdrawn';

export interface Result {
  readonly delivered: number;
  readonly evidence: NameOf<typeof Evidence>;
}

export interface Limits {
  readonly leaseMs: number;
  readonly grantMs: number;
  readonly silenceMs: number;
  readonly durationLimitMs: number;
}

export interface JobFacts {
  readonly state: JobState;
  readonly impressions: number;
  readonly delivered: number | null;
  readonly evidence: Result['evidence'] | null;
  readonly attempts: number;
  readonly queuedAt: Date;
  readonly policy: Fields<PrintPolicy>;
  readonly deadlineAt: Date | null;
}

export interface AttemptFacts {
  readonly processId: string;
  readonly gatePassedAt: Date | null;
  readonly impressionsSeen: number | null;
  readonly endedAt: Date | null;
  readonly closedAt: Date | null;
}

export function isBeforeGate({ state }: Pick<JobFacts, 'state'>): boolean {
  return state === 'queued' || state === 'leased';
}

/** No lease outlasts the tenant's time limit, so the gate is never passed after it. */
export function leaseEnd(job: JobFacts, now: Date, limits: Limits): Date {
  return earlier(later(now, limits.leaseMs), waitEnd(job));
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
): { readonly kind: 'requeue'; readonly until: Date } | { readonly kind: 'give_up' } {
  const until = waitEnd(job);
  const mayRetry = job.attempts < job.policy.maxAttempts && until > now;
  return mayRetry ? { kind: 'requeue', until } : { kind: 'give_up' };
}

/** A printer can be out of paper all night, and must not then print for whoever refills it. */
export function stopTime(advancedAt: Date, limits: Limits): Date {
  return later(advancedAt, limits.durationLimitMs);
}

/** Each report puts off the review, but not for a job that was told to stop and does not. */
export function reviewTime(advancedAt: Date, now: Date, limits: Limits): Date {
  return later(earlier(now, stopTime(advancedAt, limits)), limits.silenceMs);
}

function waitEnd({ queuedAt, policy }: JobFacts): Date {
  return later(queuedAt, policy.waitSeconds * 1_000);
}

import {
  type AttemptFacts,
  finalState,
  type JobFacts,
  judgeGate,
  judgeLostLease,
  leaseEnd,
  reviewTime,
} from './job.rules.js';

const at = (ms: number) => new Date(ms);
const limits = {
  leaseMs: 120,
  grantMs: 30,
  silenceMs: 300,
  durationLimitMs: 3_600,
};
const job: JobFacts = {
  state: 'leased',
  impressions: 5,
  delivered: null,
  attempts: 1,
  queuedAt: at(0),
  policy: { waitSeconds: 1, maxAttempts: 3, reassignAfterSeconds: 1 },
  deadlineAt: at(120),
};
const attempt: AttemptFacts = {
  processId: 'p',
  gatePassedAt: null,
  impressionsSeen: null,
  endedAt: null,
  closedAt: null,
};

describe('the gate', () => {
  const submitting = { state: 'submitting', deadlineAt: at(430) } as const;
  const passed = { gatePassedAt: at(100) };

  it.each([
    ['a live lease', {}, {}, 119, { kind: 'granted', validForMs: 30 }],
    ['a lease that is overdue but not yet swept', {}, {}, 120, { code: 'lease_ended' }],
    [
      'an earlier lease of a job that is leased again',
      {},
      { endedAt: at(5) },
      10,
      { code: 'lease_ended' },
    ],
    ["another process's lease", {}, { processId: 'q' }, 10, { code: 'other_process' }],
    [
      "another process's grant",
      submitting,
      { ...passed, processId: 'q' },
      110,
      { code: 'other_process' },
    ],
    ['a repeat', submitting, passed, 110, { kind: 'repeat', validForMs: 20 }],
    ['a repeat after the grant ran out', submitting, passed, 130, { code: 'grant_spent' }],
    [
      'a repeat after the job was sent',
      { ...submitting, state: 'submitted' },
      passed,
      110,
      { code: 'grant_spent' },
    ],
  ] as const)('judges %s', (_case, ofJob, ofAttempt, nowMs, verdict) => {
    expect(
      judgeGate({ ...job, ...ofJob }, { ...attempt, ...ofAttempt }, 'p', at(nowMs), limits),
    ).toMatchObject(verdict);
  });
});

it.each([
  [2, 999, { kind: 'requeue', until: at(1_000) }],
  [3, 10, { kind: 'give_up' }],
  [1, 1_000, { kind: 'give_up' }],
])('judges the loss of lease %d after %d ms', (attempts, nowMs, verdict) => {
  expect(judgeLostLease({ ...job, attempts }, at(nowMs))).toEqual(verdict);
});

it.each([
  [10, 130],
  [950, 1_000],
])('ends a lease from %d ms at %d ms', (nowMs, endMs) => {
  expect(leaseEnd(job, at(nowMs), limits)).toEqual(at(endMs));
});

it.each([
  [1_000, 1_300],
  [3_500, 3_800],
  [3_800, 3_900],
])('lets a report at %d ms put off the review until %d ms', (nowMs, reviewMs) => {
  expect(reviewTime(at(0), at(nowMs), limits)).toEqual(at(reviewMs));
});

it.each([
  [0, 'failed'],
  [4, 'partly_printed'],
  [5, 'printed'],
])('calls %d sides of 5 %s', (delivered, state) => {
  expect(finalState(5, delivered)).toBe(state);
});

import { Evidence, PrinterCondition } from '#libs/contracts';
import type { AttemptFacts, JobState } from './job.rules.js';
import { isPremature, judgeReport, type Report } from './report.rules.js';

const now = new Date(0);
const leased = { processId: 'p', gatePassedAt: null, impressionsSeen: null, endedAt: null };
const lapsed = { ...leased, endedAt: now };
const gated = { ...leased, gatePassedAt: now };
const seenAt2 = { ...gated, impressionsSeen: 2 };
const silent = { ...gated, endedAt: now };
const over = { ...silent, closedAt: now };

const printing: Report = { case: 'printing', value: { impressions: 1 } };
const notSent: Report = { case: 'notSent', value: { reason: 'No file' } };
const unknown: Report = { case: 'unknown', value: { reason: 'Forgotten' } };
const ended = (impressions: number, evidence = Evidence.PRINTER_COUNT): Report => ({
  case: 'ended',
  value: { impressions, evidence },
});
const finish = (delivered: number, evidence: string) => ({
  kind: 'finish',
  result: { delivered, evidence },
});

function judge(state: JobState, attempt: AttemptFacts, report: Report) {
  const result = { printed: { delivered: 5 }, failed: { delivered: 0, evidence: 'never_sent' } }[
    state
  ];
  const job = {
    state,
    delivered: null,
    ...result,
    impressions: 5,
    attempts: 1,
    queuedAt: now,
    deadlineAt: null,
  };
  return judgeReport(job, attempt, report);
}

it.each<[string, JobState, AttemptFacts, Report, object]>([
  ['giving up before the gate', 'leased', leased, notSent, { kind: 'release', reason: 'No file' }],
  ['output claimed before the gate', 'leased', leased, ended(5), { kind: 'ignore' }],
  ['giving up after the gate', 'submitting', gated, notSent, finish(0, 'never_sent')],
  ['progress', 'submitting', gated, printing, { kind: 'progress', impressions: 1 }],
  ['an end with no progress before it', 'submitting', gated, ended(5), finish(5, 'printer_count')],
  ['a counted part', 'submitted', seenAt2, ended(2), finish(2, 'printer_count')],
  [
    'an uncounted end',
    'submitted',
    seenAt2,
    ended(5, Evidence.SPOOLER_WORD),
    finish(5, 'spooler_word'),
  ],
  [
    'a job that the printer forgot',
    'submitted',
    seenAt2,
    unknown,
    { kind: 'review', reason: 'Forgotten' },
  ],
  ['more than was ordered', 'submitted', seenAt2, ended(6), { kind: 'review' }],
  ['less than was seen', 'submitted', seenAt2, ended(1), { kind: 'review' }],
  ['"not sent" of a job that was seen', 'submitted', seenAt2, notSent, { kind: 'review' }],
  [
    'an end without evidence',
    'submitted',
    seenAt2,
    ended(5, Evidence.UNSPECIFIED),
    { kind: 'review' },
  ],
  ['a late end', 'uncertain', over, ended(5), finish(5, 'printer_count')],
  ['a late "not sent"', 'uncertain', over, notSent, finish(0, 'never_sent')],
  ['progress after a silence', 'uncertain', silent, printing, { kind: 'progress' }],
  ['a doubt after a silence', 'uncertain', silent, unknown, { kind: 'review' }],
  ['progress that later progress overtook', 'submitted', seenAt2, printing, { impressions: 2 }],
  ['late progress', 'uncertain', { ...over, impressionsSeen: 1 }, printing, { kind: 'ignore' }],
  [
    'late progress that counts more',
    'uncertain',
    over,
    printing,
    { kind: 'contradiction', delivered: 1 },
  ],
  ['a doubt about a job called unsent', 'failed', over, unknown, { kind: 'contradiction' }],
  ['"not sent" again', 'failed', over, notSent, { kind: 'ignore' }],
  ['a second doubt', 'uncertain', over, unknown, { kind: 'ignore' }],
  ['a repeated end', 'printed', over, ended(5), { kind: 'ignore' }],
  ['progress that the end overtook', 'printed', over, printing, { kind: 'ignore' }],
  ['another end', 'printed', over, ended(3), { kind: 'contradiction', delivered: 3 }],
])('judges %s', (_case, state, attempt, report, verdict) => {
  expect(judge(state, attempt, report)).toMatchObject(verdict);
});

it.each<JobState>(['queued', 'leased', 'submitting', 'submitted', 'uncertain', 'printed'])(
  'ignores whatever a stale attempt says of a job that is %s',
  (state) => {
    for (const report of [printing, notSent, unknown, ended(3)]) {
      expect(judge(state, lapsed, report)).toEqual({ kind: 'ignore' });
    }
  },
);

it.each([
  [undefined, null],
  [PrinterCondition.READY, null],
  [PrinterCondition.NO_PAPER, 'no_paper'],
  [99, 'fault'],
])('reads the holdup %s as %s', (holdup, name) => {
  const report: Report = { case: 'printing', value: { impressions: 9, holdup } };
  expect(judge('submitted', gated, report)).toEqual({
    kind: 'progress',
    impressions: 5,
    holdup: name,
  });
});

it.each([
  ['"not sent" from another process under a live grant', gated, notSent, 'q', 29, true],
  ['the same once the grant has run out', gated, notSent, 'q', 30, false],
  ['the same from the process with the grant', gated, notSent, 'p', 0, false],
  ['the same before the gate', leased, notSent, 'q', 0, false],
  ["another process's count", gated, ended(5), 'q', 0, false],
])('knows whether to put off %s', (_case, attempt, report, processId, nowMs, premature) => {
  expect(isPremature(attempt, { report, processId }, new Date(nowMs), 30)).toBe(premature);
});

it("makes one short line of a store's text", () => {
  const reason = `a\u0000\u001b\nb${'😀'.repeat(300)}`;
  expect(judge('submitted', gated, { case: 'unknown', value: { reason } })).toEqual({
    kind: 'review',
    reason: `a b${'😀'.repeat(197)}`,
  });
});

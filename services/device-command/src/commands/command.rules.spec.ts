import fc from 'fast-check';
import { type CommandFacts, type Instruction, nextStep, withdraw } from './command.rules.js';

const timings = {
  commandRetryMs: 5_000,
  commandMaxSends: 3,
  commandReviewMs: 60_000,
};
const at = (seconds: number) => new Date(seconds * 1000);
const created: CommandFacts = {
  id: 'c1',
  imei: '860000000000001',
  coins: 10,
  waitSeconds: 120,
  receiptLimitSeconds: 86_400,
  state: 'created',
  sendBy: at(120),
  dueAt: at(0),
  journal: null,
  sends: 0,
  firstSentAt: null,
  lastSentAt: null,
  reviewAt: null,
  answerCode: null,
  answerCoins: null,
  releasedAt: null,
};
const sent = { state: 'published', journal: 'old', sends: 1, firstSentAt: at(0) } as const;
const timedOut = { ...sent, state: 'timeout', reviewAt: at(75) } as const;
const dispense = (journal: string) => ({ t: 'dispense', id: 'c1', n: 10, journal });
const cancel = { t: 'cancel', id: 'c1', journal: 'old' };

// prettier-ignore
it.each<[string, Partial<CommandFacts>, number, string | null, object]>([
  ['is sent to a free board', {}, 0, 'new', { instruction: dispense('new'), changes: { state: 'publishing', sends: 1, journal: 'new' } }],
  ['waits for a board that is not free', {}, 0, null, { kind: 'wait', changes: { dueAt: at(5) } }],
  ['waits no longer than its deadline', {}, 118, null, { kind: 'wait', changes: { dueAt: at(120) } }],
  ['expires at its deadline, even if the board is back', {}, 120, 'new', { kind: 'expire' }],
  ['is left alone before it is due', { ...sent, dueAt: at(5) }, 4, 'new', { kind: 'none' }],
  ['is resent with its first journal', sent, 5, 'new', { instruction: dispense('old'), changes: { state: 'retrying', sends: 2 } }],
  ['is resent after a crash in mid-send', { ...sent, state: 'publishing' }, 5, null, { instruction: dispense('old') }],
  ['is resent after a failed publish', { ...sent, state: 'publish_failed' }, 5, null, { instruction: dispense('old') }],
  ['is cancelled after its last send', { ...sent, sends: 3 }, 15, 'new', { instruction: cancel, changes: { state: 'timeout', reviewAt: at(75) } }],
  ['is cancelled, not resent, after a long outage', sent, 3_600, 'new', { instruction: cancel }],
  ['is cancelled again', timedOut, 74, null, { instruction: cancel, changes: { dueAt: at(75) } }],
  ['goes to review', timedOut, 75, null, { kind: 'review', changes: { state: 'manual_review' } }],
  ['is cancelled once each time it falls due in review', { ...sent, state: 'manual_review' }, 900, 'new', { instruction: cancel, changes: { dueAt: null } }],
  ['is left alone once the board has answered', { ...sent, state: 'manual_review', releasedAt: at(1) }, 900, 'new', { kind: 'none' }],
])('a command %s', (_name, facts, now, freeJournal, step) => {
  expect(nextStep({ ...created, ...facts }, { now: at(now), freeJournal }, timings)).toMatchObject(step);
});

it.each([
  ['created', 'unsent'],
  ['publishing', 'sent'],
  ['publish_failed', 'sent'],
  ['published', 'sent'],
  ['retrying', 'sent'],
  ['timeout', 'none'],
  ['manual_review', 'none'],
  ['acknowledged', 'none'],
  ['failed', 'none'],
] as const)('a request to cancel finds a command that is %s to be %s', (state, kind) => {
  expect(withdraw({ ...created, state }, at(1), timings).kind).toBe(kind);
});

it('sends cancel at once, in place of any resend, when asked to', () => {
  const command = { ...created, ...sent, dueAt: at(5) };
  const withdrawn = { ...command, ...withdraw(command, at(1), timings).changes };
  const step = nextStep(withdrawn, { now: at(1), freeJournal: 'new' }, timings);
  expect(step).toMatchObject({ instruction: cancel });
});

it('ends an unanswered command unsent or in review, with bounded sends and none after cancel', () => {
  const look = fc.record({
    afterSeconds: fc.oneof(fc.nat(10), fc.nat(200)),
    freeJournal: fc.constantFrom(null, 'j1', 'j2'),
  });
  const muchLater = Array.from({ length: 4 }, () => ({ afterSeconds: 500, freeJournal: null }));

  fc.assert(
    fc.property(fc.array(look, { maxLength: 40 }), (looks) => {
      let command = created;
      let seconds = 0;
      const ends: string[] = [];
      const instructions: Instruction[] = [];
      for (const { afterSeconds, freeJournal } of [...looks, ...muchLater]) {
        seconds += afterSeconds;
        const step = nextStep(command, { now: at(seconds), freeJournal }, timings);
        if ('changes' in step) command = { ...command, ...step.changes };
        if (step.kind === 'send') instructions.push(step.instruction);
        if (step.kind === 'expire' || step.kind === 'review') ends.push(step.kind);
        if (step.kind === 'expire') break;
      }

      const wasSent = instructions.length > 0;
      expect(ends).toEqual([wasSent ? 'review' : 'expire']);
      expect(instructions.map(({ t }) => t[0]).join('')).toMatch(/^(d{1,3}c+)?$/);
      expect(new Set(instructions.map(({ journal }) => journal)).size).toBe(wasSent ? 1 : 0);
    }),
    { seed: 1, numRuns: 500 },
  );
});

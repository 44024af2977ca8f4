import fc from 'fast-check';
import {
  afterPowerLoss,
  nextMove,
  react,
  record,
  runningEntry,
  unacknowledged,
} from './board.rules.js';

const entry = (code, changes = {}) => ({
  id: 'a',
  code,
  asked: 10,
  counted: 4,
  acknowledged: false,
  ts: 1,
  ...changes,
});
const journalOf = (...entries) => ({ id: 'j1', entries });
const dispense = { t: 'dispense', id: 'a', n: 10, journal: 'j1' };
const cancel = { t: 'cancel', id: 'a', journal: 'j1' };
const ack = { t: 'ack', id: 'a' };
const busy = entry('running', { id: 'b' });

describe('react', () => {
  it.each([
    ['a new dispense', [], dispense, 'running', undefined],
    ['a new cancel', [], cancel, 'cancelled', 'cancelled'],
    ['a dispense for another journal', [], { ...dispense, journal: 'j0' }, 'unknown', 'unknown'],
    ['a cancel for another journal', [], { ...cancel, journal: 'j0' }, 'unknown', 'unknown'],
    ['a new dispense while busy', [busy], dispense, undefined, undefined],
    ['a new cancel while busy', [busy], cancel, 'cancelled', 'cancelled'],
    ['an ack of nothing', [], ack, undefined, undefined],
  ])('to %s', (_name, entries, message, stored, answered) => {
    const { journal, answer } = react(journalOf(...entries), message, 2);
    expect(journal.entries.find(({ id }) => id === 'a')?.code).toBe(stored);
    expect(answer?.code).toBe(answered);
  });

  it.each([dispense, cancel, ack])('says nothing to $t while the command runs', (message) => {
    const journal = journalOf(entry('running'));
    expect(react(journal, message, 2)).toEqual({ journal });
  });

  it.each(['ok', 'empty', 'jam', 'fault', 'cancelled', 'unknown'])(
    'repeats a stored %s',
    (code) => {
      const journal = journalOf(entry(code));
      for (const message of [dispense, { ...dispense, n: 99 }, cancel]) {
        expect(react(journal, message, 2)).toEqual({ journal, answer: entry(code) });
      }
    },
  );

  it('keeps every unacknowledged result and the 64 acknowledged last', () => {
    const ids = Array.from({ length: 200 }, (_, index) => `c${index}`);
    let journal = journalOf(...ids.map((id) => entry('ok', { id })));
    const acked = ids.slice(0, 100).reverse();
    for (const id of acked) ({ journal } = react(journal, { t: 'ack', id }, 2));
    expect(unacknowledged(journal).map(({ id }) => id)).toEqual(ids.slice(100));
    expect(journal.entries.filter((e) => e.acknowledged).map(({ id }) => id)).toEqual(
      acked.slice(-64),
    );
  });
});

it.each([
  [4, 'ready', null, 'drop'],
  [10, 'ready', null, 'ok'],
  [10, 'empty', null, 'ok'],
  [0, 'empty', null, 'empty'],
  [4, 'fault', null, 'fault'],
  [6, 'ready', 7, 'drop'],
  [7, 'ready', 7, 'jam'],
  [0, 'ready', 0, 'jam'],
  [10, 'ready', 10, 'ok'],
])(
  'after %i of 10 coins, when %s and with jamAfter %s, the move is %s',
  (counted, state, jamAfter, move) => {
    expect(nextMove(entry('running', { counted }), state, jamAfter)).toBe(move);
  },
);

it('turns only the interrupted command into unknown, keeping its count', () => {
  const done = entry('ok', { id: 'b' });
  expect(afterPowerLoss(journalOf(done, entry('running')))).toEqual(
    journalOf(done, entry('unknown')),
  );
});

it('starts a command at most once, and never after answering it', () => {
  const step = fc.record({
    t: fc.constantFrom('dispense', 'cancel', 'ack', 'finish', 'power'),
    id: fc.constantFrom('a', 'b', 'c'),
    journal: fc.constantFrom('j1', 'j1', 'j0'),
  });
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
    const spent = new Set();
    let journal = journalOf();
    for (const message of steps) {
      const running = runningEntry(journal);
      if (message.t === 'power') journal = afterPowerLoss(journal);
      else if (message.t === 'finish')
        journal = running ? record(journal, { ...running, code: 'ok' }) : journal;
      else {
        const reaction = react(journal, { ...message, n: 1 }, 2);
        journal = reaction.journal;
        const started = !running && runningEntry(journal);
        if (started && spent.has(started.id)) return false;
        if (started || reaction.answer) spent.add(message.id);
      }
    }
    return true;
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

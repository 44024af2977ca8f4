import fc from 'fast-check';
import type { CommandFacts } from '../commands/command.rules.js';
import { judgeReceipt, claimOf, type Receipt } from './receipt.rules.js';

const IMEI = '860000000000001';
const OTHER = '860000000000002';
const LIMIT_MS = 1_000;
const command: CommandFacts = {
  id: 'c1',
  imei: IMEI,
  coins: 10,
  waitSeconds: 120,
  receiptLimitSeconds: LIMIT_MS / 1_000,
  state: 'published',
  sendBy: new Date(0),
  dueAt: null,
  journal: 'j1',
  sends: 1,
  firstSentAt: new Date(0),
  lastSentAt: new Date(0),
  reviewAt: null,
  answerCode: null,
  answerCoins: null,
  releasedAt: null,
};
const ok: Receipt = { t: 'receipt', id: 'c1', imei: IMEI, code: 'ok', n: 10 };
const answered = { releasedAt: new Date(1), answerCode: 'ok', answerCoins: 10 };

function judge(receipt: Partial<Receipt>, facts: Partial<CommandFacts> | null = {}, atMs = 1) {
  const arrival = { sender: IMEI, receivedAt: new Date(atMs) };
  return judgeReceipt(facts && { ...command, ...facts }, { ...ok, ...receipt }, arrival);
}

it.each([
  ['ok', 10, { kind: 'accepted', delivered: 10 }],
  ['jam', 7, { kind: 'accepted', delivered: 7, stoppage: 'jam' }],
  ['jam', 10, { kind: 'accepted', delivered: 10, stoppage: 'jam' }],
  ['empty', 0, { kind: 'accepted', delivered: 0, stoppage: 'empty' }],
  ['fault', 3, { kind: 'accepted', delivered: 3, stoppage: 'fault' }],
  ['cancelled', 0, { kind: 'accepted', delivered: 0 }],
  ['unknown', 0, { kind: 'unknown_outcome' }],
  ['unknown', 10, { kind: 'unknown_outcome' }],
  ['ok', 9, { kind: 'illegal' }],
  ['ok', 11, { kind: 'illegal' }],
  ['jam', 11, { kind: 'illegal' }],
  ['jam', null, { kind: 'illegal' }],
  ['cancelled', 1, { kind: 'illegal' }],
  ['OK', 10, { kind: 'illegal' }],
  [null, 10, { kind: 'illegal' }],
])('judges %s with %s of 10 coins', (code, n, verdict) => {
  expect(judge({ code, n })).toEqual(verdict);
});

it.each<[string, Partial<Receipt>, Partial<CommandFacts> | null, number]>([
  ['accepted', {}, { state: 'publishing' }, 1],
  ['accepted', {}, { state: 'publish_failed' }, 1],
  ['accepted', {}, { state: 'manual_review' }, LIMIT_MS],
  ['late', {}, { state: 'manual_review' }, LIMIT_MS + 1],
  ['repeat', {}, answered, LIMIT_MS + 1],
  ['contradiction', { code: 'cancelled', n: 0 }, answered, 1],
  ['contradiction', {}, { ...answered, answerCode: 'unknown' }, 1],
  ['wrong_device', { imei: OTHER }, {}, 1],
  ['wrong_device', { imei: null }, {}, 1],
  ['wrong_device', {}, { imei: OTHER }, 1],
  ['unknown_command', {}, null, 1],
  ['never_sent', {}, { firstSentAt: null, releasedAt: new Date(1) }, 1],
])('gives the verdict %s for %j against %j at %d ms', (kind, receipt, facts, atMs) => {
  expect(judge(receipt, facts, atMs).kind).toBe(kind);
});

it.each([
  ['unknown', 4, 4, true],
  ['ok', 10, 10, true],
  ['ok', 11, 10, true],
  ['ok', null, 10, true],
  ['jam', null, 0, true],
  ['cancelled', 3, 3, true],
  ['busy', 2, 2, false],
  [null, null, 0, false],
])('takes a doubtful %s with %s of 10 coins to mean at least %i', (code, n, atLeast, ended) => {
  expect(claimOf({ ...ok, code, n }, 10)).toEqual({ atLeast, ended });
});

it('accepts only the count the board gave, within what was asked, and only once', () => {
  const codes = ['ok', 'empty', 'jam', 'fault', 'cancelled', 'unknown', 'other', null];
  const claim = fc.record({ code: fc.constantFrom(...codes), n: fc.option(fc.nat(12)) });
  fc.assert(
    fc.property(claim, claim, (first, second) => {
      const verdict = judge(first);
      const delivered = verdict.kind === 'accepted' ? [verdict.delivered] : [];
      expect(delivered.filter((n) => n !== first.n || n > command.coins)).toEqual([]);

      const facts = { ...answered, answerCode: first.code, answerCoins: first.n };
      expect(judge(first, facts).kind).toBe('repeat');
      expect(['repeat', 'contradiction']).toContain(judge(second, facts).kind);
    }),
    { seed: 1, numRuns: 500 },
  );
});

import fc from 'fast-check';
import { Refusal } from '#libs/contracts';
import { canMove } from '../orders/order.rules.js';
import { effectOf, judgeDecision, legalActions } from './decision.rules.js';

const inReview = {
  goods: { kind: 'arcade' },
  payment: 'paid',
  fulfilment: 'review',
  round: 1,
  roundEnded: true,
  ordered: 10,
  delivered: 0,
  carried: 0,
  reported: 0,
  reportedLate: 0,
  amountFen: 1_000,
} as const;
const retried = { round: 2, delivered: 4, carried: 4, reported: 4 };

it.each([
  ['unpaid', { payment: 'pending', fulfilment: 'waiting' }, []],
  ['in progress', { fulfilment: 'in_progress', roundEnded: false }, ['refund']],
  ['in review while its board is silent', { roundEnded: false }, ['complete', 'refund']],
  ['in review after its board answered', {}, ['complete', 'refund', 'retry']],
  ['in review after a late ok', { reported: 10 }, ['complete', 'refund']],
  ['delivered', { fulfilment: 'delivered' }, []],
  ['partly delivered', { fulfilment: 'partial' }, []],
  ['failed', { fulfilment: 'failed' }, []],
])('an order that is %s allows these actions', (_case, state, actions) => {
  expect(legalActions({ ...inReview, ...state })).toEqual(actions);
});

// prettier-ignore
it.each([
  ['complete', undefined, {}, { fulfilment: 'delivered', delivered: 10 }, 0, 0],
  ['complete', 7, {}, { payment: 'refunding', fulfilment: 'partial', delivered: 7 }, 300, 0],
  ['complete', 7, { reported: 9 }, { fulfilment: 'partial' }, 300, 200],
  ['refund', undefined, {}, { payment: 'refunding', fulfilment: 'failed' }, 1_000, 0],
  ['refund', undefined, { reported: 3 }, { fulfilment: 'failed' }, 1_000, 300],
  ['refund', undefined, retried, { fulfilment: 'partial', delivered: 4 }, 600, 0],
  ['retry', 4, { reported: 3 }, { fulfilment: 'in_progress', round: 2, delivered: 4 }, 0, 0],
])('%s with %s delivered, given %j', (action, delivered, state, after, refundFen, lossFen) => {
  const order = { ...inReview, ...state };
  const effect = effectOf(order, judgeDecision(order, action, delivered));
  expect(effect).toMatchObject({ after, refundFen, lossFen });
});

it.each([
  ['complete', 0, {}, 'from 1 to 10'],
  ['complete', 11, {}, 'from 1 to 10'],
  ['complete', 3, retried, 'from 4 to 10'],
  ['retry', undefined, {}, 'from 0 to 9'],
  ['retry', 10, {}, 'from 0 to 9'],
  ['retry', 2, { reported: 3 }, '3 are already counted'],
])('refuses to %s with %s delivered, given %j', (action, delivered, state, cause) => {
  expect(judgeDecision({ ...inReview, ...state }, action, delivered)).toMatchObject({
    code: 'invalid_count',
    message: expect.stringContaining(cause),
  });
});

it('makes only legal moves that account for every fen and never repeat counted output', () => {
  const facts = fc
    .record({
      fulfilment: fc.constantFrom('waiting', 'in_progress', 'review', 'delivered', 'failed'),
      roundEnded: fc.boolean(),
      amountFen: fc.integer({ min: 1, max: 5_000 }),
      counts: fc.tuple(fc.nat(9), fc.nat(10)),
    })
    .map(({ counts: [carried, claimed], ...rest }) => {
      const reported = Math.max(carried, claimed);
      return { ...inReview, ...rest, carried, delivered: carried, reported };
    });
  const action = fc.constantFrom('complete', 'refund', 'retry');
  const broken = [];
  const made = new Set();

  fc.assert(
    fc.property(facts, action, fc.option(fc.nat(12), { nil: undefined }), (order, name, count) => {
      const ruling = judgeDecision(order, name, count);
      if (ruling instanceof Refusal) return;
      made.add(name);
      const holds =
        ruling.kind === 'retry'
          ? order.roundEnded && ruling.delivered >= order.reported && ruling.delivered < 10
          : ruling.deliveredFen + ruling.refundFen === order.amountFen;
      const isLegal = canMove(order, effectOf(order, ruling).after);
      if (!holds || !isLegal || ruling.delivered < order.carried) broken.push([order, name, count]);
    }),
    { seed: 4, numRuns: 1_000 },
  );
  expect(broken).toEqual([]);
  expect(made.size).toBe(3);
});

import fc from 'fast-check';
import { canMove, type Fulfilment } from '../orders/order.rules.js';
import { judgeResult, lossOf, outcomeOf } from './result.rules.js';

const order = {
  goods: { kind: 'arcade' },
  fulfilment: 'in_progress',
  round: 2,
  ordered: 10,
  delivered: 0,
  carried: 0,
  reported: 0,
  reportedLate: 0,
  roundEnded: false,
  amountFen: 1_000,
} as const;
const result = { round: 2, ordered: 10, delivered: 10 };

it.each([
  [10, 'delivered', 1_000, 0],
  [7, 'partial', 700, 300],
  [0, 'failed', 0, 1_000],
])(
  '%i of 10 is %s: %i fen shared and %i refunded',
  (delivered, fulfilment, deliveredFen, refundFen) => {
    for (const from of ['in_progress', 'review'] as const) {
      expect(judgeResult({ ...order, fulfilment: from }, { ...result, delivered }, false)).toEqual({
        kind: 'finished',
        fulfilment,
        delivered,
        deliveredFen,
        refundFen,
      });
    }
  },
);

it.each<[string, Partial<{ fulfilment: Fulfilment; delivered: number }>, object, string]>([
  ['from an earlier round', {}, { round: 1 }, 'earlier_round'],
  ['from a round that was never requested', {}, { round: 3 }, 'impossible'],
  ['about another quantity', {}, { ordered: 11 }, 'impossible'],
  ['of more than was ordered', {}, { delivered: 11 }, 'impossible'],
  ['for an unpaid order', { fulfilment: 'waiting' }, {}, 'impossible'],
  ['that repeats the outcome', { fulfilment: 'delivered', delivered: 10 }, {}, 'repeat'],
  ['that differs from the outcome', { fulfilment: 'partial', delivered: 7 }, {}, 'disagreement'],
  ['after a full refund', { fulfilment: 'failed' }, {}, 'disagreement'],
])('a result %s moves no money', (_case, state, change, kind) => {
  expect(judgeResult({ ...order, ...state }, { ...result, ...change }, false)).toEqual({ kind });
});

it.each([
  ['a fault with no coins', {}, { delivered: 0, fault: 'jam' }, 'held'],
  ['the same again', { roundEnded: true }, { delivered: 0, fault: 'jam' }, 'repeat'],
  ['a short payout', {}, { delivered: 7, fault: 'jam' }, 'finished'],
  ['a command that was cancelled or never sent', {}, { delivered: 0 }, 'finished'],
])('where failures wait for staff, %s is judged so', (_case, state, change, kind) => {
  expect(judgeResult({ ...order, ...state }, { ...result, ...change }, true).kind).toBe(kind);
});

it.each([
  [0, false, 'overlap'],
  [2, false, 'overlap'],
  [2, true, 'repeat'],
  [5, true, 'overlap'],
  [6, true, 'finished'],
])(
  'with 4 counted and 7 claimed later, a reprint of %i (ended: %s) is %s',
  (delivered, roundEnded, kind) => {
    const state = {
      ...order,
      fulfilment: 'review',
      carried: 4,
      reported: 7,
      reportedLate: 7,
      roundEnded,
    } as const;
    expect(judgeResult(state, { round: 2, ordered: 6, delivered }, false).kind).toBe(kind);
  },
);

it('adds a later round to what earlier rounds delivered', () => {
  const retried = { ...order, carried: 4, delivered: 4, reported: 4 };
  expect(judgeResult(retried, { round: 2, ordered: 6, delivered: 5 }, false)).toMatchObject({
    delivered: 9,
    refundFen: 100,
  });
  expect(judgeResult(retried, result, false)).toEqual({ kind: 'impossible' });
});

it('accounts for every fen, leaves the odd one to the customer, and makes a legal move', () => {
  const sale = fc.integer({ min: 1, max: 5_000 }).chain((ordered) =>
    fc.record({
      ordered: fc.constant(ordered),
      delivered: fc.integer({ min: 0, max: ordered }),
      amountFen: fc.integer({ min: 1, max: 1_000_000 }),
    }),
  );
  fc.assert(
    fc.property(sale, ({ ordered, delivered, amountFen }) => {
      const verdict = judgeResult(
        { ...order, ordered, amountFen },
        { round: 2, ordered, delivered },
        false,
      );
      if (verdict.kind !== 'finished') throw new Error(verdict.kind);

      expect(verdict.deliveredFen + verdict.refundFen).toBe(amountFen);
      expect(verdict.deliveredFen * ordered).toBeLessThanOrEqual(amountFen * delivered);
      expect((verdict.deliveredFen + 1) * ordered).toBeGreaterThan(amountFen * delivered);
      const from = { payment: 'paid', fulfilment: 'in_progress' } as const;
      expect(canMove(from, { payment: 'refunding', fulfilment: verdict.fulfilment })).toBe(true);
    }),
    { seed: 20_261_225 },
  );
});

it('values a print side by side, each at its own price, and accounts for every fen', () => {
  const price = fc.integer({ min: 1, max: 1_000 });
  const sides = fc.array(fc.boolean(), { minLength: 1, maxLength: 60 });
  fc.assert(
    fc.property(sides, price, price, (hasColour, blackFen, colourFen) => {
      const costs = hasColour.map((colour) => (colour ? colourFen : blackFen));
      const colourSides = hasColour.flatMap((colour, index) => (colour ? [index + 1] : []));
      const print = {
        ...order,
        goods: { kind: 'printer', pricing: { blackFen, colourFen, colourSides } },
        ordered: costs.length,
        amountFen: costs.reduce((sum, cost) => sum + cost),
      } as const;

      expect(outcomeOf(print, 0)).toMatchObject({ deliveredFen: 0, refundFen: print.amountFen });
      expect(outcomeOf(print, costs.length).refundFen).toBe(0);
      costs.forEach((cost, before) => {
        const [less, more] = [outcomeOf(print, before), outcomeOf(print, before + 1)];
        expect(more.deliveredFen + more.refundFen).toBe(print.amountFen);
        expect(more.deliveredFen - less.deliveredFen).toBe(cost);
        expect(lossOf({ ...print, ...less, reported: costs.length })).toBe(less.refundFen);
      });
    }),
    { seed: 20_261_226 },
  );
});

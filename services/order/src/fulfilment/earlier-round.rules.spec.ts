import { findSurplus } from './earlier-round.rules.js';

// Staff counted 4 after round 1, and 9 in all after round 2.
const counts = [
  { round: 1, delivered: 4 },
  { round: 2, delivered: 9 },
];
const order = { fulfilment: 'in_progress', round: 3, ordered: 20, carried: 9, reportedLate: 0 };

// prettier-ignore
it.each([
  ['less than was counted', 1, 3, {}, undefined],
  ['as many as were counted', 1, 4, {}, undefined],
  ['as many, on top of what its round began with', 2, 5, {}, undefined],
  ['more, which only round 2 has repeated', 1, 9, {}, { stop: false, counted: 4, claimed: 9 }],
  ['sides of the present round', 1, 10, {}, { stop: true, counted: 4, claimed: 10 }],
  ['the same from round 2', 2, 6, {}, { stop: true, counted: 9, claimed: 10 }],
  ['more than was ordered', 2, 99, {}, { stop: true, counted: 9, claimed: 20 }],
  ['more, during a review', 2, 6, { fulfilment: 'review' }, { stop: true, counted: 9, claimed: 10 }],
  ['more, after the end', 2, 6, { fulfilment: 'partial' }, { stop: false, counted: 9, claimed: 10 }],
  ['what it has said before', 2, 6, { reportedLate: 10 }, undefined],
])('a printer that claims %s', (_case, round, sides, state, surplus) => {
  expect(findSurplus({ ...order, ...state }, counts, { round, sides })).toEqual(surplus);
});

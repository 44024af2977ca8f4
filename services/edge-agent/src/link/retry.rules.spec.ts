import { countFailure, retryMs } from './retry.rules.js';

const limits = { linkRetryMs: 1_000, linkRetryMaxMs: 60_000 };

it.each([
  [1, 500, 1_000],
  [2, 1_000, 2_000],
  [3, 2_000, 4_000],
  [6, 16_000, 32_000],
  [7, 30_000, 60_000],
  [5_000, 30_000, 60_000],
  [Infinity, 30_000, 60_000],
])('after %d failures waits from %d to %d ms', (failures, leastMs, mostMs) => {
  expect([1, 0.5, 0].map((chance) => retryMs(failures, limits, chance))).toEqual([
    leastMs,
    (leastMs + mostMs) / 2,
    mostMs,
  ]);
});

it.each([
  ['never opened', 0, 5],
  ['broke again at once', 9_999, 5],
  ['had recovered', 10_000, 1],
])('counts the fifth failure of a link that %s', (_case, openForMs, failures) => {
  expect(countFailure(4, openForMs)).toBe(failures);
});

import { Deadline } from './deadline.js';

afterEach(() => jest.restoreAllMocks());

it.each([
  ['both clocks run', 29_000, 29_000, false],
  ['the wall clock is set back', 30_000, -3_600_000, true],
  ['the computer sleeps', 1, 30_000, true],
])('judges a grant of 30 s when %s', (_case, monotonicMs, wallMs, passed) => {
  const monotonic = jest.spyOn(performance, 'now').mockReturnValue(0);
  const wall = jest.spyOn(Date, 'now').mockReturnValue(0);
  const grant = Deadline.in(0).plus(30_000);

  monotonic.mockReturnValue(monotonicMs);
  wall.mockReturnValue(wallMs);
  expect(grant.hasPassed()).toBe(passed);
});

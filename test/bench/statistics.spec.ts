import { median, percentile } from './statistics.js';

describe("the benchmark's percentiles", () => {
  it.each([
    [[7], 7],
    [[100, 9, 20], 20],
    [[4, 1, 2, 30], 3],
  ])('takes the median of %j', (values, expected) => {
    expect(median(values)).toBe(expected);
  });

  it.each([
    [0, 10],
    [87.5, 45],
    [100, 50],
  ])('finds percentile %d between the nearest values', (percent, expected) => {
    expect(percentile([50, 10, 40, 20, 30], percent)).toBe(expected);
  });

  it('makes up no figure for no values', () => {
    expect(() => median([])).toThrow('no values');
  });
});

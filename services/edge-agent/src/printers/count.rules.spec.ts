import fc from 'fast-check';
import { isWholeCount, readCount, sidesSurelyOut } from './count.rules.js';

/** One word for each sheet: `x` is a printed side and `_` an empty back. */
function layoutOf(sheets: string, duplex = true) {
  const pages = [...sheets.replaceAll(' ', '')];
  return {
    impressions: pages.filter((page) => page === 'x').length,
    ticket: { duplex },
    blankPages: pages.flatMap((page, index) => (page === '_' ? [index + 1] : [])),
  };
}

it.each([
  ['xx xx', 1, [0]],
  ['xx xx', 2, [2]],
  ['xx xx', 3, [2]],
  ['xx xx', 4, [4]],
  ['xx xx', 5, []],
  ['xx x', 3, [2, 3]],
  ['xx x', 4, [3]],
  ['xx x', 5, []],
  ['xx x_ xx x', 2, [2]],
  ['xx x_ xx x', 3, [2, 3]],
  ['xx x_ xx x', 4, [3]],
  ['xx x_ xx x', 5, [3, 5]],
  ['xx x_ xx x', 6, [5, 6]],
  ['xx x_ xx x', 7, [5, 6]],
  ['xx x_ xx x', 8, [6]],
  ['x_ x_ x_ x', 2, [1, 2]],
  ['x_ x_ x_ x', 5, [2]],
  ['x_ x_ x_ x', 6, [3]],
])('reads the sheets "%s", stopped at a count of %d, as %j sides', (sheets, count, readings) => {
  expect(readCount(layoutOf(sheets), count)).toEqual(readings);
});

it('takes the count of a one-sided job as it is', () => {
  const layout = layoutOf('x x x', false);
  expect([1, 2, 3, 4].map((count) => readCount(layout, count))).toEqual([[1], [2], [3], []]);
  expect([1, 2, 3, 4].map((count) => sidesSurelyOut(layout, count))).toEqual([1, 2, 3, 3]);
  expect([1, 2, 3, 4].filter((count) => isWholeCount(layout, count))).toEqual([3]);
});

it('reads exactly what some printer can have put out, and shows the least of it', () => {
  const sheet = fc.constantFrom('xx', 'x_');
  const file = fc.tuple(fc.array(sheet, { maxLength: 12 }), fc.constantFrom('xx', 'x'));

  const property = fc.property(file, ([first, last]) => {
    const sheets = [...first, last];
    const layout = layoutOf(sheets.join(' '));
    const inkOn = (faces: string) => faces.replaceAll('_', '').length;

    // Three printers, by what each counts on a sheet, run side by side. A sheet drops at its last count.
    const truths = new Map<number, Set<number>>();
    const totals = [(faces: string) => faces.length, () => 2, inkOn].map((countsOn) => {
      let [count, out] = [0, 0];
      for (const faces of sheets) {
        for (let left = countsOn(faces); left > 0; left--) {
          if (left === 1) out += inkOn(faces);
          truths.set(++count, (truths.get(count) ?? new Set<number>()).add(out));
        }
      }
      return count;
    });

    for (let count = 1; count <= sheets.length * 2 + 2; count++) {
      const possible = [...(truths.get(count) ?? [])].sort((a, b) => a - b);
      expect(readCount(layout, count)).toEqual(possible);
      expect(isWholeCount(layout, count)).toBe(totals.includes(count));
      expect(sidesSurelyOut(layout, count)).toBe(possible[0] ?? layout.impressions);
      expect(sidesSurelyOut(layout, count)).toBeGreaterThanOrEqual(
        sidesSurelyOut(layout, count - 1),
      );
    }
  });
  fc.assert(property, { seed: 1 });
});

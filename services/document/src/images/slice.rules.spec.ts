import fc from 'fast-check';
import { keptSize, pagesOf } from './picture.rules.js';
import { slice } from './slice.rules.js';

/** Lines of upright strokes on white. Each row's tone tells it from its neighbours. */
function chat(width: number, height: number, isText: (row: number) => boolean) {
  const data = Buffer.alloc(width * height * 3);
  for (let row = 0; row < height; row++) {
    const paper = Buffer.alloc(6, 255 - (row % 7));
    const pattern = isText(row) ? paper.fill(0, 3) : paper;
    data.fill(pattern, row * width * 3, (row + 1) * width * 3);
  }
  return { data, width, height };
}

it.each([
  [1_080, 2_400, 1],
  [1_080, 3_240, 1],
  [1_080, 3_241, 3],
  [1_080, 12_000, 8],
  [1_080, 60_000, 40],
  [12_000, 1_080, 1],
  [100, 5_000, 1],
])('gives %i by %i pixels %i pages', (width, height, pages) => {
  expect(pagesOf({ width, height })).toBe(pages);
});

it.each([
  [4_032, 3_024, 4_032, 3_024],
  [8_064, 6_048, 4_677, 3_508],
  [6_000, 12_000, 2_481, 4_961],
  [1_080, 60_000, 1_080, 60_000],
  [4_000, 20_000, 3_508, 17_540],
])('keeps of %i by %i pixels %i by %i', (width, height, keptWidth, keptHeight) => {
  expect(keptSize({ width, height })).toEqual({ width: keptWidth, height: keptHeight });
});

it("cuts between lines, into full pages of A4's shape that hold every row once", () => {
  const shapes = fc.record({
    width: fc.integer({ min: 200, max: 400 }),
    ratio: fc.double({ min: 3.01, max: 15, noNaN: true }),
    offset: fc.nat(30),
    type: fc.integer({ min: 6, max: 18 }),
  });
  fc.assert(
    fc.property(shapes, ({ width, ratio, offset, type }) => {
      const isText = (row: number) => (row + offset) % (type + 6) < type;
      const picture = chat(width, Math.ceil(width * ratio), isText);
      const { page, slices } = slice(picture);

      expect(slices).toHaveLength(pagesOf(picture));
      expect(Buffer.concat(slices.map(({ data }) => data)).equals(picture.data)).toBe(true);
      expect(page.height / page.width).toBeCloseTo(Math.SQRT2, 2);
      expect(page.width / width).toBeLessThan(1.11);
      let top = 0;
      for (const { height } of slices) {
        expect(top > 0 && (isText(top - 1) || isText(top))).toBe(false);
        expect(height).toBeLessThanOrEqual(page.height);
        expect(height).toBeGreaterThan(page.height / 2);
        top += height;
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

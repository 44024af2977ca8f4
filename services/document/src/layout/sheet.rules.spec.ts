import fc from 'fast-check';
import { countSides, cutOf, type Paging, pagesIn, planOf, sheetsIn } from './sheet.rules.js';

const cell = fc
  .boolean()
  .map((colour) => ({ documentId: 'a', page: 1, colour, tinted: colour, picture: false }));
const runs = fc.array(
  fc.record({
    arrangement: fc.constantFrom(1 as const, 2 as const, 4 as const),
    cells: fc.array(cell, { minLength: 1, maxLength: 9 }),
    copies: fc.integer({ min: 1, max: 3 }),
  }),
  { minLength: 1, maxLength: 4 },
);
const SEEDED = { seed: 6 };

/** The printed sides on each sheet, numbered on from `first`. */
function sheetsOf(paging: Paging, first = 1) {
  const sheets: number[][] = Array.from({ length: sheetsIn(paging) }, () => []);
  let side = first;
  for (let page = 1; page <= pagesIn(paging); page++) {
    if (!paging.blankPages.includes(page))
      sheets[paging.duplex ? (page - 1) >> 1 : page - 1].push(side++);
  }
  return sheets;
}

it('starts each copy on a new sheet, and wastes no other paper', () => {
  fc.assert(
    fc.property(runs, fc.boolean(), (runs, duplex) => {
      const plan = planOf(runs, { colour: true, duplex });
      const expected = runs.flatMap(({ arrangement, cells, copies }) => {
        const sides = Math.ceil(cells.length / arrangement);
        const copy = duplex
          ? [...Array(sides >> 1).fill(2), ...Array(sides % 2).fill(1)]
          : Array(sides).fill(1);
        return Array(copies).fill(copy).flat();
      });

      expect(sheetsOf(plan).map(({ length }) => length)).toEqual(expected);
      expect(plan.impressions).toBe(countSides(runs));
      expect(plan.blankPages.filter((page) => page % 2 === 1 || page === pagesIn(plan))).toEqual(
        [],
      );
      expect(planOf(runs, { colour: false, duplex }).colourSides).toEqual([]);
    }),
    SEEDED,
  );
});

it('cuts so that the sheets are those that are missing', () => {
  fc.assert(
    fc.property(runs, fc.boolean(), fc.nat(), (runs, duplex, seed) => {
      const whole = planOf(runs, { colour: false, duplex });
      fc.pre(whole.impressions > 1);
      const skip = 1 + (seed % (whole.impressions - 1));
      const cut = cutOf(whole, skip);

      const missing = sheetsOf(whole).map((sheet) => sheet.filter((side) => side > skip));
      expect(sheetsOf(cut, skip + 1)).toEqual(missing.filter(({ length }) => length > 0));
      expect(cut.pages.filter((page) => whole.blankPages.includes(page))).toEqual([]);
      expect(cut.pages.at(-1)).toBe(pagesIn(whole));
    }),
    SEEDED,
  );
});

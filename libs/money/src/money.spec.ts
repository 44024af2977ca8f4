import fc from 'fast-check';
import { formatYuan, MAX_ORDER_FEN, proRata, splitRevenue } from './index.js';

describe('proRata', () => {
  it.each([
    [1000, 7, 10, 700],
    [1000, 1, 3, 333],
    [1000, 0, 10, 0],
    [1000, 10, 10, 1000],
    [1, 1, 2, 0],
  ])('values %i fen at %i of %i as %i', (amountFen, part, whole, expected) => {
    expect(proRata(amountFen, part, whole)).toBe(expected);
  });

  it.each([
    [10.5, 1, 2],
    [-1, 1, 2],
    [100, 3, 2],
    [100, 0, 0],
  ])('refuses %d fen at %d of %d', (amountFen, part, whole) => {
    expect(() => proRata(amountFen, part, whole)).toThrow(RangeError);
  });
});

describe('splitRevenue', () => {
  it('leaves the odd fen in the remainder', () => {
    const { portions, remainderFen } = splitRevenue(333, [{ bps: 1500 }, { bps: 1000 }]);
    expect(portions.map((portion) => portion.amountFen)).toEqual([49, 33]);
    expect(remainderFen).toBe(251);
  });

  it('refuses shares above the whole', () => {
    expect(() => splitRevenue(100, [{ bps: 6000 }, { bps: 4001 }])).toThrow('10001 basis points');
  });

  it('always adds up to the fen, with no negative part', () => {
    const shares = fc.array(fc.record({ bps: fc.nat(2000) }), { maxLength: 5 });
    fc.assert(
      fc.property(fc.nat(MAX_ORDER_FEN), shares, (amountFen, plan) => {
        const { portions, remainderFen } = splitRevenue(amountFen, plan);
        const parts = [...portions.map((portion) => portion.amountFen), remainderFen];
        expect(parts.reduce((sum, part) => sum + part)).toBe(amountFen);
        expect(parts.every((part) => Number.isInteger(part) && part >= 0)).toBe(true);
      }),
      { seed: 1 },
    );
  });
});

it.each([
  [0, '¥0.00'],
  [7, '¥0.07'],
  [123456, '¥1,234.56'],
])('writes %i fen as %s', (amountFen, text) => {
  expect(formatYuan(amountFen)).toBe(text);
});

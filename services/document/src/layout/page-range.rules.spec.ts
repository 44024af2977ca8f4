import fc from 'fast-check';
import { readPages } from './page-range.rules.js';

const read = (typed: string) => readPages(typed, 9, '论文.pdf');

it.each([
  '1-3,5',
  '1－3，5',
  '1~3、5',
  '１～３；５',
  ' 1 - 3 , 5 ',
  '1—3　5',
  '1——3,,5,',
  '第1-3页，第5页',
  '第1页到第3页、5',
  '1至3\n5',
  '-3,05',
  '①②③⑤',
  '①-③、⑤',
  '1,2,3,2-3,5,1',
])('reads %j as 1, 2, 3 and 5', (typed) => {
  expect(read(typed)).toEqual([1, 2, 3, 5]);
});

it.each(['', '  ', '全部', 'All', '1-', '1-9'])('reads %j as every page', (typed) => {
  expect(read(typed)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

it('keeps the order typed', () => {
  expect(read('8-,1,4-4')).toEqual([8, 9, 1, 4]);
});

it.each([
  ['0', 'counted from 1'],
  ['2-0', 'counted from 1'],
  ['10', 'last page, which is 9'],
  ['10-', 'last page, which is 9'],
  ['1-99999999999999999999', 'last page, which is 9'],
  ['5-3', 'Type 3-5'],
  ['1.3', '"1.3" is not a page'],
  ['1-3-5', '"1-3-5" is not a page'],
  ['1e1', '"1e1" is not a page'],
  ['一到三', 'is not a page'],
  ['-', 'is not a page'],
  [',', 'is not a page'],
  ['1,'.repeat(101), 'over 200 characters'],
])('refuses %j', (typed, cause) => {
  expect(read(typed)).toMatchObject({
    code: 'invalid_pages',
    message: expect.stringMatching(new RegExp(`"论文.pdf".*${cause}`)),
  });
});

it('gives a refusal or distinct pages of the document, whatever is typed', () => {
  const keys = fc.constantFrom(...'0123456789-－~,，、 .第页到x');
  fc.assert(
    fc.property(fc.string({ unit: keys, maxLength: 8 }), (typed) => {
      const pages = read(typed);
      fc.pre(Array.isArray(pages));
      expect(pages).not.toEqual([]);
      expect(pages).toEqual([...new Set(pages)].filter((page) => page >= 1 && page <= 9));
    }),
    { seed: 6, numRuns: 300 },
  );
});

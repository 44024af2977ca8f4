import { runsOf } from './item.rules.js';

/** A document's id ends in its number of pages. */
const sourceOf = (id: string) => {
  const pages = Number(id.slice(1));
  return { id, name: id, format: 'pdf', pages, colourPages: [], tintedPages: [] };
};

function runs(duplex: boolean, ...items: object[]) {
  const result = runsOf(
    items.map((item) => ({ documentId: '', copies: 1, ...item })),
    sourceOf,
    duplex,
  );
  if (!Array.isArray(result)) return result;
  return result.map(({ cells }) => cells.map(({ documentId }) => documentId[0]).join(''));
}

const [a, b, c, long] = ['a1', 'b1', 'c1', 'L3'].map((documentId) => ({ documentId }));
const twoUp = { pagesPerSheet: 2 };

it.each<[string, boolean, object[], string[]]>([
  ['apart where no paper is saved', false, [a, b], ['a', 'b']],
  ['back to back', true, [a, b, c], ['abc']],
  [
    'on one side',
    false,
    [
      { ...a, ...twoUp },
      { ...b, ...twoUp },
    ],
    ['ab'],
  ],
  ['on a new sheet if asked', true, [a, { ...b, newSheet: true }, c], ['a', 'bc']],
  ['apart from longer documents', true, [a, long, b, c], ['a', 'LLL', 'bc']],
  ['with one page of a longer document', true, [a, { ...long, pages: '2' }], ['aL']],
  ['apart if their copies differ', true, [a, { ...b, copies: 2 }], ['a', 'b']],
  ['apart if their layouts differ', true, [a, { ...b, ...twoUp }], ['a', 'b']],
  ['apart from an ID card', true, [a, { ...b, idCard: { backDocumentId: 'c1' } }], ['a', 'bc']],
])('prints single pages %s', (_how, duplex, items, expected) => {
  expect(runs(duplex, ...items)).toEqual(expected);
});

const crop = { left: 0.5, top: 0.5, width: 0.5, height: 0.5 };
const twoPages = { ...long, pages: '1,3' };

it.each<[object, string]>([
  [{ ...a, pagesPerSheet: 3 }, '1, 2 or 4'],
  [{ ...a, pagesPerSheet: 0 }, '1, 2 or 4'],
  [{ ...a, idCard: {} }, 'two pictures'],
  [{ ...long, idCard: {} }, 'two pictures'],
  [{ ...a, idCard: { backDocumentId: 'L3' } }, 'two pictures'],
  [{ ...twoPages, idCard: { backDocumentId: 'a1' } }, 'two pictures'],
  [{ ...twoPages, ...twoUp, idCard: {} }, 'true size'],
  [{ ...twoPages, idCard: { frontCrop: { ...crop, width: 0.6 } } }, 'part of its picture'],
  [{ ...twoPages, idCard: { backCrop: { ...crop, top: -0.1 } } }, 'part of its picture'],
  [{ ...twoPages, idCard: { backCrop: { ...crop, height: 0 } } }, 'part of its picture'],
  [{ ...twoPages, idCard: { backCrop: { ...crop, left: NaN } } }, 'part of its picture'],
])('refuses %j', (item, cause) => {
  expect(runs(false, item)).toMatchObject({
    kind: 'invalid',
    message: expect.stringContaining(cause),
  });
});

import { checkPrices, tidyPrices } from './price.rules.js';

const price = (paper: string, colour: boolean, duplex: boolean, priceFen = 50) => ({
  paper,
  colour,
  duplex,
  priceFen,
});

it.each([
  ['no entry', []],
  ['colour beside the default', [price('A4', true, false)]],
  ['the default at its own price', [price('A4', false, false, 20)]],
  ['colour before its twin', [price('A3', true, true), price('A3', false, true)]],
])('a list with %s is accepted', (_case, prices) => {
  expect(checkPrices(20, prices)).toBeUndefined();
});

it.each([
  [
    [price('A3', false, false), price('A3', false, false)],
    '"A3, black and white, one side" is in the list twice',
  ],
  [[price('A4', false, false, 21)], 'costs ¥0.21 in the list and ¥0.20 as sidePriceFen'],
  [[price('A4', true, true)], 'needs a price for "A4, black and white, two sides"'],
  [[price('A3', true, false), price('A3', false, true)], 'for "A3, black and white, one side"'],
  [[price('A5', false, false)], 'A paper is A3 or A4'],
  [[price('A3', false, false, 0)], 'A price is from ¥0.01'],
])('%j is refused: %s', (prices, cause) => {
  expect(checkPrices(20, prices)).toMatchObject({
    code: 'invalid_prices',
    message: expect.stringContaining(cause),
  });
});

it('keeps a list in one order, without the default', () => {
  const kept = [
    price('A4', true, false),
    price('A4', false, true),
    price('A4', true, true),
    price('A3', false, false),
  ];

  expect(tidyPrices([price('A4', false, false), ...kept].toReversed())).toEqual(kept);
});

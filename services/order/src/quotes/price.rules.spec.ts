import { sidePricesOnSale } from '#libs/contracts';
import { chooseRates, linesOf } from './price.rules.js';

const printer = {
  sidePriceFen: 20,
  prices: [
    { paper: 'A4', colour: true, duplex: false, priceFen: 100 },
    { paper: 'A4', colour: false, duplex: true, priceFen: 15 },
    { paper: 'A3', colour: false, duplex: true, priceFen: 40 },
    { paper: 'A3', colour: true, duplex: true, priceFen: 180 },
  ],
};
const everything = { papers: ['A3', 'A4'], colour: true, duplex: true };

function choose(options: object, limits: object = {}) {
  const onSale = sidePricesOnSale(printer, { ...everything, ...limits });
  return chooseRates(onSale, { paper: 'A4', colour: false, duplex: false, ...options });
}

it.each([
  [{}, { blackFen: 20 }],
  [{ colour: true }, { blackFen: 20, colourFen: 100 }],
  [{ duplex: true }, { blackFen: 15 }],
  [
    { paper: 'A3', colour: true, duplex: true },
    { blackFen: 40, colourFen: 180 },
  ],
])('a job with %j has the prices of its own paper and sides', (options, rates) => {
  expect(choose(options)).toEqual(rates);
});

it.each([
  [{ paper: 'A3', duplex: true }, { papers: ['A4'] }, 'paper', 'A3 paper'],
  [{}, { papers: ['A3'] }, 'paper', 'A4 paper'],
  [{ duplex: true }, { duplex: false }, 'duplex', 'two-sided printing on A4'],
  [{ colour: true }, { colour: false }, 'colour', 'colour on one-sided A4'],
  [{ paper: 'A3' }, {}, 'duplex', 'one-sided printing on A3'],
  [{ colour: true, duplex: true }, {}, 'colour', 'colour on two-sided A4'],
])('%j at a printer limited to %j is refused for its %s', (options, limits, reason, what) => {
  expect(choose(options, limits)).toMatchObject({
    code: 'option_not_offered',
    reason,
    message: expect.stringContaining(`does not offer ${what}.`),
  });
});

it('says what the printer offers instead', () => {
  expect(choose({}, { papers: ['A3'] }).message).toMatch(
    /It offers: A3, black and white, two sides; A3, colour, two sides\.$/,
  );
});

it.each([
  [0, []],
  [1, [[true, 1, 100, 100]]],
  [
    3,
    [
      [true, 1, 100, 100],
      [false, 2, 20, 40],
    ],
  ],
  [
    4,
    [
      [true, 2, 100, 200],
      [false, 2, 20, 40],
    ],
  ],
])('the first %i sides, with colour on 1 and 4, make the lines %j', (sides, lines) => {
  const pricing = { blackFen: 20, colourFen: 100, colourSides: [1, 4] };

  expect(linesOf(pricing, sides).map(Object.values)).toEqual(lines);
});

import { checkMovable, checkSpare, judgeWithdrawal } from './spare.rules.js';

const place = { appId: 'wx1', storeId: 's1' };
const order = {
  ...place,
  goods: {
    kind: 'printer',
    ticket: { paper: 'A4', colour: false, duplex: false },
    pricing: { blackFen: 20, colourSides: [] },
  },
  fulfilment: 'in_progress',
  round: 2,
  roundEnded: false,
  machineId: 'm1',
  ordered: 10,
  amountFen: 200,
};
const spare = { ...place, id: 'm2', inactive: false, sidePriceFen: 20, prices: [] };

it.each([
  [{}, undefined],
  [{ goods: { kind: 'arcade' } }, 'not_a_print'],
  [{ fulfilment: 'waiting' }, 'order_not_paid'],
  [{ fulfilment: 'review' }, 'order_in_review'],
  [{ fulfilment: 'delivered' }, 'order_finished'],
  [{ fulfilment: 'partial' }, 'order_finished'],
  [{ fulfilment: 'failed' }, 'order_finished'],
])('moving an order with %j meets %s', (state, code) => {
  expect(checkMovable({ ...order, ...state })?.code).toBe(code);
});

it.each([
  [{}, undefined],
  [{ sidePriceFen: 19 }, undefined],
  [{ sidePriceFen: 21 }, 'spare_dearer'],
  [{ storeId: 's2' }, 'spare_not_found'],
  [{ appId: 'wx2' }, 'wrong_channel'],
  [{ inactive: true }, 'spare_unavailable'],
  [{ id: 'm1' }, 'same_printer'],
])('a spare with %j meets %s', (changes, code) => {
  expect(checkSpare(order, { ...spare, ...changes })?.code).toBe(code);
});

it.each([
  ['the same prices', 40, 180, undefined],
  ['dearer colour but a lower total', 30, 200, undefined],
  ['cheaper colour but a higher total', 50, 150, 'spare_dearer'],
  ['no colour price', 40, undefined, 'spare_differs'],
  ['neither price', undefined, undefined, 'spare_differs'],
])('for 2 colour sides in 10 of A3, a spare with %s', (_case, blackFen, colourFen, code) => {
  const ticket = { paper: 'A3', colour: true, duplex: true };
  const pricing = { blackFen: 40, colourFen: 180, colourSides: [1, 7] };
  const print = { ...order, goods: { kind: 'printer', ticket, pricing }, amountFen: 680 };
  const prices = [
    { ...ticket, colour: false, priceFen: blackFen },
    { ...ticket, priceFen: colourFen },
  ].filter(({ priceFen }) => priceFen);

  expect(checkSpare(print, { ...spare, prices })?.code).toBe(code);
});

it.each([
  [2, {}, 'move'],
  [1, {}, 'repeat'],
  [3, {}, 'impossible'],
  [2, { fulfilment: 'waiting' }, 'impossible'],
  [2, { fulfilment: 'failed' }, 'stay'],
  [2, { fulfilment: 'review' }, 'stay'],
  [2, { fulfilment: 'failed', roundEnded: true }, 'repeat'],
])('withdrawing round %i of an order in round 2 with %j: %s', (round, state, verdict) => {
  expect(judgeWithdrawal({ ...order, ...state }, round)).toBe(verdict);
});

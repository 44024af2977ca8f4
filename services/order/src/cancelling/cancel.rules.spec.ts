import { judgeCancel } from './cancel.rules.js';

const print = {
  goods: { kind: 'printer' },
  fulfilment: 'in_progress',
  round: 1,
  cancelRound: null,
  carried: 0,
  delivered: 0,
};
const coins = { goods: { kind: 'arcade' } };
const reprint = { round: 2, carried: 4, delivered: 4 };

// prettier-ignore
it.each([
  ['an unpaid print', { fulfilment: 'waiting' }, 'close_payment'],
  ['unpaid coins', { ...coins, fulfilment: 'waiting' }, 'close_payment'],
  ['a paid print', {}, 'ask_dispatch'],
  ['a paid print that was asked for before', { cancelRound: 1 }, 'ask_dispatch'],
  ['a reprint', reprint, 'ask_dispatch'],
  ['paid coins', coins, 'coins_not_cancellable'],
  ['an order in review', { fulfilment: 'review', cancelRound: 1 }, 'order_in_review'],
  ['a cancelled order', { fulfilment: 'failed', cancelRound: 1 }, 'repeat'],
  ['a cancelled reprint', { ...reprint, fulfilment: 'partial', cancelRound: 2 }, 'repeat'],
  ['an order that failed by itself', { fulfilment: 'failed' }, 'order_finished'],
  ['a reprint that failed by itself', { ...reprint, fulfilment: 'partial', cancelRound: 1 }, 'order_finished'],
  ['a print that came out all the same', { fulfilment: 'delivered', delivered: 9, cancelRound: 1 }, 'order_finished'],
])('cancelling %s', (_case, state, outcome) => {
  const step = judgeCancel({ ...print, ...state });
  expect(step.code ?? step).toBe(outcome);
});

import { newOrderNo } from './order-number.js';
import { canMove, type States } from './order.rules.js';

function states(text: string) {
  const [payment, fulfilment] = text.split('/');
  return { payment, fulfilment } as States;
}

it.each([
  ['pending/waiting', 'paid/in_progress', true],
  ['create_failed/waiting', 'paid/in_progress', true],
  ['paid/review', 'refunding/partial', true],
  ['paid/review', 'paid/in_progress', true],
  ['closed/failed', 'refunding/failed', true],
  ['pending/failed', 'refunding/failed', true],
  ['pending/failed', 'paid/in_progress', false],
  ['closed/failed', 'paid/failed', false],
  ['pending/waiting', 'pending/delivered', false],
  ['paid/in_progress', 'closed/failed', false],
  ['paid/delivered', 'paid/review', false],
  ['refunded/failed', 'refunded/in_progress', false],
])('from %s to %s: %s', (from, to, allowed) => {
  expect(canMove(states(from), states(to))).toBe(allowed);
});

it('dates an order number by the day in Shanghai', () => {
  expect(newOrderNo(new Date('2026-12-31T15:59:59Z'))).toMatch(/^SV20261231[2-9A-Z]{12}$/);
  expect(newOrderNo(new Date('2026-12-31T16:00:00Z'))).toMatch(/^SV20270101[2-9A-Z]{12}$/);
});

import {
  ask,
  DECIDED,
  DECIDED_AT,
  FAILED,
  OPEN,
  output,
  PAID_AT,
  type Row,
  said,
  SENT,
  UNPAID,
} from '../../../test/order-facts.js';

it('dates each answer by what it rests on', () => {
  expect(ask()).toEqual({
    paid: { answer: 'yes', basis: 'wechat_payment', at: PAID_AT },
    sent: { answer: 'yes', basis: 'command_sent', at: new Date(2_001) },
    acted: { answer: 'yes', basis: 'board_receipt', at: new Date(2_002) },
    settled: { answer: 'yes', basis: 'earnings_booked', at: new Date(2_000) },
  });
  expect(ask(DECIDED, { output: output(SENT, 'uncertain') }).acted.at).toBe(DECIDED_AT);
});

const CLOSED = { ...UNPAID, ...FAILED };
it.each<Row>([
  ['closed with payment down', CLOSED, { payment: null }, 'no never_sent, unknown service_silent'],
  [
    'closed with a payment that does not fit',
    CLOSED,
    { payment: said('payment_mismatch payment_closed') },
    'no never_sent, unknown payment_disputed',
  ],
  [
    'closed and then paid',
    CLOSED,
    { payment: said('payment_closed payment_received') },
    'no paid_too_late, not_yet refund_owed',
  ],
  [
    'open and paid',
    UNPAID,
    { payment: said('payment_received') },
    'not_yet awaiting_dispatch, not_yet order_open',
  ],
])(
  'does not call an order unpaid because it has not heard: %s',
  (_name, order, others, expected) => {
    const { sent, acted, settled } = ask(order, others);
    expect(`${sent.answer} ${sent.basis}, ${settled.answer} ${settled.basis}`).toBe(expected);
    expect(acted).toEqual(sent);
  },
);

it.each<Row>([
  ['waiting', OPEN, { output: output('command_created', 'uncertain') }, 'unknown unknown'],
  ['given up unsent', OPEN, { output: output('command_created', 0) }, 'unknown unknown'],
  ['sent, and then denied', OPEN, { output: output(`${SENT} receipt_accepted`, 0) }, 'yes unknown'],
  ['proved', {}, {}, 'yes yes'],
])('says no to nothing after a restore: %s', (_name, order, others, expected) => {
  const { sent, acted } = ask({ ...order, restored: true }, others);
  expect(`${sent.answer} ${acted.answer}`).toBe(expected);
});

import {
  answerQuestions,
  type Facts,
  type OrderFacts,
  type RoundFacts,
} from './questions.rules.js';

const [PAID_AT, DECIDED_AT] = [new Date(1_000), new Date(99_000)];
const SOLD: OrderFacts = {
  ...{ goods: 'coins', fromWallet: false, fulfilment: 'delivered', outputRequested: true },
  ...{ paidAt: PAID_AT, finishedAt: new Date(9_000), decidedAt: null, evidence: 'board_receipt' },
  ...{ round: 1, ordered: 10, delivered: 10, carried: 0, reported: 10 },
  ...{ chargedFen: 1_000, refundOwedFen: 0, refunds: 0 },
} as const;
const NOTHING = { delivered: 0, reported: 0, chargedFen: 0, evidence: null };
const OPEN = { ...NOTHING, fulfilment: 'in_progress', finishedAt: null } as const;
const UNPAID = { ...OPEN, fulfilment: 'waiting', paidAt: null, outputRequested: false } as const;
const FAILED = { ...NOTHING, fulfilment: 'failed' } as const;
const DECIDED = { evidence: null, decidedAt: DECIDED_AT };
const SENT = 'command_created command_sent';
const PRINTING = 'job_queued job_submitting job_submitted';

const steps = (names = '') =>
  names
    .split(' ')
    .filter(Boolean)
    .map((step, index) => ({ step, at: new Date(2_000 + index) }));
const said = (names: string) => ({ steps: steps(names) });
const booked = (bookedFen: number) => ({ ...said('earnings_booked'), bookedFen });
const UNBOOKED = { steps: [], bookedFen: 0 };

/** A round is its count, or the state in which it has none. */
const output = (names: string, ...rounds: (number | RoundFacts['state'])[]) => ({
  steps: steps(names),
  rounds: rounds.map((one, index): RoundFacts =>
    typeof one === 'number'
      ? { round: index + 1, state: 'finished', delivered: one }
      : { round: index + 1, state: one },
  ),
});

type Row = [string, Partial<OrderFacts>, Partial<Facts>, string];

function ask(order: Partial<OrderFacts> = {}, others: Partial<Facts> = {}) {
  return answerQuestions({
    order: { ...SOLD, ...order },
    payment: said(''),
    output: output(`${SENT} receipt_accepted`, 10),
    settlement: booked(1_000),
    ...others,
  });
}

function table(question: keyof ReturnType<typeof ask>, rows: Row[]) {
  it.each(rows)(`${question}: %s`, (_name, order, others, expected) => {
    const { answer, basis } = ask(order, others)[question];
    expect(`${answer} ${basis}`).toBe(expected);
  });
}

it('dates each answer by what it rests on', () => {
  expect(ask()).toEqual({
    paid: { answer: 'yes', basis: 'wechat_payment', at: PAID_AT },
    sent: { answer: 'yes', basis: 'command_sent', at: new Date(2_001) },
    acted: { answer: 'yes', basis: 'board_receipt', at: new Date(2_002) },
    settled: { answer: 'yes', basis: 'earnings_booked', at: new Date(2_000) },
  });
  expect(ask(DECIDED, { output: output(SENT, 'uncertain') }).acted.at).toBe(DECIDED_AT);
});

table('paid', [
  ['stuck', UNPAID, { payment: said('payment_stuck') }, 'unknown payment_disputed'],
  [
    'stuck, and then closed',
    { ...UNPAID, ...FAILED },
    { payment: said('payment_stuck payment_closed') },
    'no never_paid',
  ],
  ['from a wallet', { fromWallet: true }, {}, 'yes wallet_coins'],
  ['on record, with payment down', {}, { payment: null }, 'yes wechat_payment'],
  ['waiting', UNPAID, {}, 'not_yet awaiting_payment'],
  ['waiting, with payment down', UNPAID, { payment: null }, 'unknown service_silent'],
  [
    'before the order has heard',
    UNPAID,
    { payment: said('payment_received') },
    'yes wechat_payment',
  ],
  [
    'with another amount',
    UNPAID,
    { payment: said('payment_mismatch') },
    'unknown payment_disputed',
  ],
  ['closed', { ...UNPAID, ...FAILED }, { payment: said('payment_closed') }, 'no never_paid'],
]);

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

table('sent', [
  [
    'withdrawn for a spare',
    OPEN,
    { output: output('job_queued', 'withdrawn') },
    'not_yet awaiting_dispatch',
  ],
  [
    'withdrawn and refunded',
    FAILED,
    { output: output('job_queued', 'withdrawn') },
    'no never_sent',
  ],
  [
    'a top-up',
    { goods: 'top_up', outputRequested: false },
    { output: null },
    'not_applicable top_up',
  ],
  ['unpaid', UNPAID, { output: null }, 'not_yet awaiting_payment'],
  ['closed unpaid', { ...UNPAID, ...FAILED }, {}, 'no never_paid'],
  ['paid too late', { ...FAILED, outputRequested: false }, {}, 'no paid_too_late'],
  ['delivered, with the service down', {}, { output: null }, 'unknown service_silent'],
  ['before the service has heard', OPEN, { output: output('') }, 'not_yet awaiting_dispatch'],
  ['queued', OPEN, { output: output('command_created', 'open') }, 'not_yet awaiting_dispatch'],
  ['expired', FAILED, { output: output('command_created command_expired', 0) }, 'no never_sent'],
  [
    'unconfirmed',
    OPEN,
    { output: output(`${SENT} publish_failed`, 'open') },
    'unknown send_unconfirmed',
  ],
  [
    'confirmed at the second attempt',
    OPEN,
    { output: output(`${SENT} publish_failed command_sent`, 'open') },
    'yes command_sent',
  ],
  [
    'unconfirmed but answered',
    {},
    { output: output(`${SENT} publish_failed receipt_accepted`, 10) },
    'yes board_receipt',
  ],
  [
    'only leased',
    OPEN,
    { output: output('job_queued job_leased', 'open') },
    'not_yet awaiting_dispatch',
  ],
  [
    'past the gate',
    OPEN,
    { output: output('job_queued job_submitting', 'open') },
    'yes job_released',
  ],
  [
    'a retry that waits',
    { ...OPEN, round: 2 },
    { output: output(`${SENT} command_created`, 'uncertain', 'open') },
    'partly earlier_round',
  ],
  [
    'a retry that has not arrived',
    { ...OPEN, round: 2 },
    { output: output(SENT, 'uncertain') },
    'partly earlier_round',
  ],
  [
    'moved to a spare',
    { round: 2 },
    { output: output(`job_queued job_withdrawn ${PRINTING}`, 'withdrawn', 10) },
    'yes job_submitted',
  ],
]);

const SECOND = { ...DECIDED, round: 2, carried: 4 };
table('acted', [
  [
    'withdrawn and refunded',
    FAILED,
    { output: output('job_queued', 'withdrawn') },
    'no never_sent',
  ],
  ['a top-up', { goods: 'top_up', outputRequested: false }, {}, 'not_applicable top_up'],
  ['delivered, with the service down', {}, { output: null }, 'unknown service_silent'],
  ['under way', OPEN, { output: output(SENT, 'open') }, 'not_yet awaiting_device'],
  ['jammed', { delivered: 4, reported: 4 }, { output: output(SENT, 4) }, 'partly board_receipt'],
  ['empty', FAILED, { output: output(SENT, 0) }, 'no board_receipt'],
  ['never sent', FAILED, { output: output('command_created', 0) }, 'no never_sent'],
  [
    'in review',
    { ...OPEN, fulfilment: 'review' },
    { output: output(SENT, 'uncertain') },
    'unknown device_uncertain',
  ],
  [
    'completed by a person',
    DECIDED,
    { output: output(SENT, 'uncertain') },
    'unknown staff_finding',
  ],
  [
    'refunded by a person',
    { ...FAILED, ...DECIDED },
    { output: output(SENT, 'uncertain') },
    'unknown staff_finding',
  ],
  [
    "completed against the board's word",
    { ...DECIDED, reported: 0 },
    { output: output(SENT, 0) },
    'no board_receipt',
  ],
  ['refunded, and then paid out', { ...FAILED, ...DECIDED, reported: 10 }, {}, 'yes board_receipt'],
  [
    'contradicted',
    { delivered: 4, reported: 9 },
    { output: output(SENT, 4) },
    'unknown device_contradicts',
  ],
  [
    "a retry of the rest, by a person's count",
    SECOND,
    { output: output(SENT, 'uncertain', 6) },
    'unknown staff_finding',
  ],
  [
    'a retry of all',
    { ...SECOND, carried: 0 },
    { output: output(SENT, 'uncertain', 10) },
    'yes board_receipt',
  ],
  [
    'a retry under way, after a round in doubt',
    { ...OPEN, ...SECOND },
    { output: output(SENT, 'uncertain', 'open') },
    'unknown awaiting_device',
  ],
  ['two counted rounds', SECOND, { output: output(SENT, 4, 6) }, 'yes board_receipt'],
  [
    'a retry under way',
    { ...OPEN, ...SECOND },
    { output: output(SENT, 4, 'open') },
    'partly awaiting_device',
  ],
  [
    'counted by the printer',
    { goods: 'print', evidence: 'printer_count' },
    {},
    'yes printer_count',
  ],
  ['only spooled', { goods: 'print', evidence: 'spooler_word' }, {}, 'yes spooler_word'],
  ['printed after a decision', { goods: 'print', ...DECIDED }, {}, 'yes printer_report'],
]);

const PARTIAL = { fulfilment: 'partial', delivered: 4, chargedFen: 400 } as const;
table('settled', [
  ['unpaid', UNPAID, {}, 'not_yet awaiting_payment'],
  ['closed unpaid', { ...UNPAID, ...FAILED }, {}, 'not_applicable never_paid'],
  ['open', OPEN, { settlement: null }, 'not_yet order_open'],
  ['a top-up', { goods: 'top_up' }, { settlement: UNBOOKED }, 'not_applicable top_up'],
  [
    'a top-up that is owed back',
    { goods: 'top_up', refundOwedFen: 500 },
    {},
    'not_yet refund_owed',
  ],
  ['with settlement down', {}, { settlement: null }, 'unknown service_silent'],
  ['before it is booked', {}, { settlement: UNBOOKED }, 'not_yet booking_pending'],
  ['booked while the page was read', {}, { settlement: booked(0) }, 'not_yet booking_pending'],
  ['before a reversal is booked', { chargedFen: 700 }, {}, 'partly booking_pending'],
  [
    'booked, with the rest owed',
    { ...PARTIAL, refundOwedFen: 600 },
    { settlement: booked(400) },
    'partly refund_owed',
  ],
  ['booked, with the rest refunded', PARTIAL, { settlement: booked(400) }, 'yes earnings_booked'],
  [
    'all owed',
    { ...FAILED, refundOwedFen: 1_000 },
    { settlement: UNBOOKED },
    'not_yet refund_owed',
  ],
  ['with a second payment owed', {}, { payment: said('paid_twice') }, 'partly refund_owed'],
  [
    'with a second payment returned',
    {},
    { payment: said('paid_twice refund_paid') },
    'yes earnings_booked',
  ],
  [
    'refunded, with a second payment owed',
    { ...FAILED, refunds: 1 },
    { payment: said('paid_twice refund_paid') },
    'not_yet refund_owed',
  ],
  ['all refunded', FAILED, { settlement: null }, 'yes all_refunded'],
  ['all reversed', { chargedFen: 0 }, { settlement: booked(0) }, 'yes all_refunded'],
  [
    'bonus coins',
    { fromWallet: true, chargedFen: 0 },
    { settlement: booked(0) },
    'yes earnings_booked',
  ],
]);

import {
  booked,
  expectAnswer,
  FAILED,
  OPEN,
  type Row,
  said,
  UNBOOKED,
  UNPAID,
} from '../../../test/order-facts.js';

it.each<Row>([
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
])('paid: %s', expectAnswer('paid'));

const PARTIAL = { fulfilment: 'partial', delivered: 4, chargedFen: 400 } as const;
it.each<Row>([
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
])('settled: %s', expectAnswer('settled'));

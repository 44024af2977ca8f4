import { CRASH } from './centre.js';
import {
  cleanEvidence,
  COINS,
  fault,
  JAMMED,
  PRINT,
  REVERSED,
  REVIEW,
  SPEND,
  TOP_UP,
  UNPAID,
} from './clean-evidence.js';
import type { Evidence } from './evidence.js';
import { judge } from './judge.js';
import { inFlightAt } from './reach.js';

type Spoil = (evidence: Evidence) => unknown;

const outputOf = ({ outputs }: Evidence, order: number) =>
  outputs.find(({ position }) => position === order)!;
const again =
  (order: number): Spoil =>
  (e) =>
    e.outputs.push({ ...outputOf(e, order), source: 'second' });
const comesOut =
  (order: number, units: number): Spoil =>
  (e) =>
    (outputOf(e, order).units = units);
const refunds =
  (order: number, fen: number): Spoil =>
  (e) =>
    (e.sales[order].money!.refundedFen = fen);
const says =
  (order: number, word: object): Spoil =>
  (e) =>
    Object.assign(e.sales[order].platform!, word);
const onlyFault =
  (...args: Parameters<typeof fault>): Spoil =>
  (e) =>
    (e.faults = [fault(...args)]);
const books =
  (from: string, to: string): Spoil =>
  ({ ledger }) => {
    ledger[from] -= 100;
    ledger[to] += 100;
  };
const differs =
  (kind: string, order: number): Spoil =>
  (e) => {
    const sides = { left: { source: 'order', says: '0' }, right: { source: 'board', says: '10' } };
    e.reconciliations[0].differences.push({
      kind,
      subject: `SV${order}`,
      orderNo: `SV${order}`,
      ...sides,
    });
  };
const stoppedByStaff: Spoil = (e) => {
  e.sales[COINS].twist = 'staff stop it';
  e.sales[COINS].staffRefund = { amount: 1_000, startedAt: 1_500 };
  e.sales[COINS].platform!.decisions = [{}];
};
/** More orders like this one, each with its output if it `isServed`. */
const more =
  (count: number, order: number, isServed: boolean, changes = {}): Spoil =>
  (e) => {
    for (let made = 0; made < count; made++) {
      const position = e.sales.length;
      e.sales.push({ ...e.sales[order], position, ...changes });
      if (isServed) e.outputs.push({ ...outputOf(e, order), position });
    }
  };
const unfiredJams =
  (count: number): Spoil =>
  (e) => {
    const unfired = { ...fault('printer jam', 'printer-1'), fired: undefined };
    e.faults.push(...Array(count).fill(e.faults[0]), ...Array(count).fill(unfired));
  };

function violationsOf(promise: string, ...spoils: Spoil[]) {
  const evidence = cleanEvidence();
  for (const spoil of spoils) spoil(evidence);
  return judge(evidence).find((verdict) => verdict.promise.includes(promise))!.violations;
}

const CASES: Record<string, [what: string, names: string, ...spoils: Spoil[]][]> = {
  twice: [
    ['a second payout', `SV${COINS} `, again(COINS)],
    ['a second print', `SV${PRINT} `, again(PRINT)],
    ['a second payout that stays within the order', `SV${REVIEW} `, again(REVIEW)],
    ['one coin too many', `SV${COINS} `, comesOut(COINS, 11)],
  ],
  'without payment': [
    [
      'coins of an unpaid order',
      `SV${UNPAID} `,
      (e) => (outputOf(e, COINS).position = UNPAID),
      (e) => (e.sales[UNPAID].machine = 'arcade-0'),
    ],
    ['a spend from an unpaid top-up', `SV${SPEND} `, (e) => (e.sales[TOP_UP].money!.paidFen = 0)],
    ['coins for a top-up', 'for no order', (e) => (outputOf(e, COINS).position = TOP_UP)],
    ['pages without a mark', 'printer-1', (e) => (outputOf(e, PRINT).position = undefined)],
    ['pages at another printer', 'printer-2', (e) => (outputOf(e, PRINT).machine = 'printer-2')],
    ['coins that no receipt claims', 'for no order', (e) => delete outputOf(e, COINS).position],
  ],
  'delivered, refunded or in review': [
    ['an order still in progress', `SV${COINS} `, says(COINS, { fulfilment: 'in_progress' })],
    ['a payment that nobody heard of', `SV${COINS} `, says(COINS, { fulfilment: 'waiting' })],
    ['a delivery that never came out', 'worth 0', comesOut(PRINT, 0)],
    ['a refund that WeChat never made', `SV${JAMMED} `, refunds(JAMMED, 0)],
    ['a refund one fen short', `SV${JAMMED} `, refunds(JAMMED, 299)],
    ['a spend that fell short', `SV${SPEND} `, comesOut(SPEND, 4)],
    ['a top-up never credited', `SV${TOP_UP} `, says(TOP_UP, { fulfilment: 'waiting' })],
    ["staff's refund never made", 'staff gave back 15', refunds(REVERSED, 0)],
    ['a stopped order that is still charged', 'staff gave back 1000', stoppedByStaff],
    ['a wrong count', 'recorded with 6', says(JAMMED, { delivered: 6 })],
  ],
  'real cause': [
    ['no fault', `SV${REVIEW} `, (e) => (e.faults = [])],
    ['a fault that did not fire', `SV${REVIEW} `, (e) => delete e.faults[0].fired],
    ['a fault of another board', `SV${REVIEW} `, onlyFault('board power cut', 'arcade-9')],
    [
      'a fault healed before payment',
      `SV${REVIEW} `,
      onlyFault('board power cut', `arcade-${REVIEW}`, 0, 999),
    ],
    [
      'a fault after the review',
      `SV${REVIEW} `,
      onlyFault('board power cut', `arcade-${REVIEW}`, 5_001, 6_000),
    ],
    ['a board that was sure', `SV${REVIEW} `, (e) => (e.sales[REVIEW].isBoardUnsure = false)],
    ['a print with no fault', `SV${PRINT} `, says(PRINT, { fulfilment: 'review' })],
    [
      'a print that reached its printer after the fault',
      `SV${PRINT} `,
      says(PRINT, { fulfilment: 'review' }),
      (e) => e.faults.push(fault('printer power cut', 'printer-1')),
      (e) => (e.sales[PRINT].reachedPrinterAt = 4_001),
    ],
    ['a fault off its path', `SV${REVIEW} `, onlyFault('kill agent', 'north')],
    ['a fault that loses nothing', `SV${REVIEW} `, onlyFault('receipt late', `arcade-${REVIEW}`)],
  ],
  'both delivered and refunded': [
    ['delivered coins refunded', `SV${COINS} `, refunds(COINS, 1_000)],
    ['a refund one fen too high', `SV${JAMMED} `, refunds(JAMMED, 301)],
    ['spent coins put back', `SV${SPEND} `, says(SPEND, { returnedCoins: 1 })],
    ["staff's refund made twice", `SV${REVERSED} `, refunds(REVERSED, 30)],
    ["a refund after staff's was refused", `SV${REVERSED} `, says(REVERSED, { reversals: [] })],
    ['a refund in review', `SV${REVIEW} `, refunds(REVIEW, 100)],
  ],
  wallet: [
    ['a top-up credited twice', 'has 39 coins', (e) => (e.wallets[0].availableCoins += 22)],
    ['a lost coin', 'has 16 coins', (e) => (e.wallets[0].availableCoins -= 1)],
    ['a wrong value', 'worth 1400', (e) => (e.wallets[0].valueFen = 1_400)],
    [
      'coins left frozen',
      'frozen',
      (e) => Object.assign(e.wallets[0], { availableCoins: 12, frozenCoins: 5 }),
    ],
    ['a refund that nobody asked for', 'nobody asked', refunds(TOP_UP, 100)],
  ],
  ledger: [
    ['books that do not add up', 'should be 0', ({ ledger }) => (ledger.bank = 1)],
    ['a payment booked twice', 'wechat + fees is 5845', books('prepaid', 'wechat')],
    ['an earning never booked', 'prepaid is -1100', books('prepaid', 'operator')],
    ['an earning booked twice', 'resellers + operator is -3345', books('operator', 'prepaid')],
    ['a wallet move never booked', 'wallets is -1400', books('prepaid', 'wallets')],
  ],
  Reconciliation: [
    ['a difference', `SV${COINS} delivery_differs`, differs('delivery_differs', COINS)],
    [
      'another kind, though staff stopped it',
      'earnings_differ',
      stoppedByStaff,
      differs('earnings_differ', COINS),
    ],
    ['a missing bill', 'missing', (e) => (e.reconciliations[0].bill = 'missing')],
    ['orders left out', 'unjudged', (e) => (e.reconciliations[0].inFlight = 2)],
    ['more than it lists', '201 differences', (e) => (e.reconciliations[0].differenceCount = 201)],
    ['no run', 'No day', (e) => (e.reconciliations = [])],
  ],
  'came to rest': [
    ['a refund still owed', `SV${JAMMED} `, says(JAMMED, { payment: 'refunding' })],
    [
      'earnings still to book',
      `SV${COINS} `,
      says(COINS, { questions: { settled: { answer: 'not_yet' } } }),
    ],
    [
      'a review whose machine is silent',
      `SV${REVIEW} `,
      (e) => (e.sales[REVIEW].platform!.doubt!.machineStopped = false),
    ],
    ['a board that stayed away', 'offline', (e) => e.unrest.push('arcade-1 is offline')],
  ],
  'proved something': [
    ['almost no output', 'Only 1 of 7 orders', (e) => e.outputs.splice(1)],
    ['idle printers', 'Only 1 of 20 print', more(60, COINS, true), more(19, PRINT, false)],
    ['customers turned away', 'gave up on 6 of 14', more(6, COINS, true, { gaveUp: 'Refused' })],
    ['a kind of fault that never fires', '"printer jam" never', unfiredJams(3)],
    ['faults between orders', 'Only 0 of 1 faults', onlyFault('kill NATS', 'nats', 9_000, 9_500)],
  ],
};

it('finds nothing in a run that kept every promise', () => {
  const verdicts = judge(cleanEvidence());
  expect(verdicts.flatMap(({ violations }) => violations)).toEqual([]);
  expect(verdicts).toHaveLength(Object.keys(CASES).length);
});

describe.each(Object.entries(CASES))('the verdict on "%s"', (promise, cases) => {
  it.each(cases)('finds %s', (_what, names, ...spoils) => {
    expect(violationsOf(promise, ...spoils)).toContainEqual(expect.stringContaining(names));
  });
});

it('lets staff who stopped an order differ from the machine', () => {
  const spoils = [
    stoppedByStaff,
    refunds(COINS, 1_000),
    says(COINS, { delivered: 0 }),
    differs('delivery_differs', COINS),
  ];
  expect(violationsOf('Reconciliation', ...spoils)).toEqual([]);
  expect(violationsOf('delivered, refunded or in review', ...spoils)).toEqual([]);
});

it.each([
  ['printer power cut', 'printer-1'],
  ['kill agent', 'north'],
] as const)("takes %s for the cause of a print's review", (name, target) => {
  const inReview = says(PRINT, { fulfilment: 'review' });
  const struck: Spoil = (e) => {
    e.faults.push(fault(name, target));
    e.sales[PRINT].reachedPrinterAt = 1_400;
  };
  expect(violationsOf('real cause', inReview, struck)).toEqual([]);
});

it('lets a run pass with the few misses that chance explains', () => {
  const misses = [more(5, PRINT, false, { gaveUp: 'Refused' }), unfiredJams(2)];
  expect(violationsOf('proved something', ...misses)).toEqual([]);
});

it.each([
  ['order exited with code 1', true],
  ['order was ended by SIGABRT', true],
  ['order was ended by SIGKILL', false],
  ['order is back.', false],
])('tells a crash from a kill: %s', (line, isCrash) => {
  expect(CRASH.test(line)).toBe(isCrash);
});

it.each([
  [fault('kill print-dispatch', 'print-dispatch'), [PRINT]],
  [fault('kill agent', 'north'), [PRINT]],
  [fault('kill agent', 'south'), []],
  [fault('kill gateway', 'gateway'), []],
  [fault('kill admin', 'admin', 3_050), [REVERSED]],
  [fault('kill Mosquitto', 'mosquitto', 2_001), [REVIEW]],
  [fault('board jam', `arcade-${JAMMED}`), [JAMMED]],
])('counts as hit only the orders that needed the target then: %#', (fired, positions) => {
  const hit = inFlightAt(fired, cleanEvidence().sales);
  expect(hit.map(({ position }) => position)).toEqual(positions);
});

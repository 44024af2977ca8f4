import Table from 'cli-table3';
import colors from 'picocolors';
import { formatYuan } from '#libs/money';
import type { Evidence, FaultRecord, Sale } from './evidence.js';
import { haveStaffActed, isInReview, sum } from './evidence.js';
import { FAULT_NAMES } from './fault-kinds.js';
import type { Verdict } from './judge.js';
import type { Plan } from './plan.js';
import { causeOfReview, endOf, inFlightAt } from './reach.js';

const MAX_LISTED = 20;
const PURCHASES = ['coins', 'print', 'top-up', 'spend'];
const OUTCOMES = [
  'delivered',
  'partly delivered, rest refunded',
  'refunded, nothing delivered',
  'refunded by the customer',
  'refunded by staff',
  'in review',
  'never paid',
  'never placed',
  'unfinished',
] as const;

const seconds = (ms: number) => `${(ms / 1_000).toFixed(1)} s`;
const worst = (times: number[]) => (times.length > 0 ? seconds(Math.max(...times)) : '');

export function describePlan({ seed, orders, faults }: Plan): string {
  const kinds = new Set(faults.map(({ name }) => name)).size;
  const what = `${orders.length} orders, and ${faults.length} faults of ${kinds} of the ${FAULT_NAMES.length} kinds`;
  return `${colors.bold(`Seed ${seed}`)}: ${what}`;
}

export function describeFault({ name, position, target, moment, fired }: FaultRecord): string {
  const where =
    name.toLowerCase().includes(target) || target.startsWith('order ') ? '' : ` (${target})`;
  const what = `  order ${String(position).padStart(4)}, at ${moment.padEnd(9)}  ${name}${where}`;
  return fired ? what : `${what}: did not fire`;
}

export function describeRun(evidence: Evidence, verdicts: Verdict[]): string {
  return [
    faultTable(evidence),
    outcomeTable(evidence),
    describeFigures(evidence),
    verdicts.map(describeVerdict).join('\n'),
  ].join('\n\n');
}

function faultTable({ faults, sales }: Evidence): string {
  const rows = FAULT_NAMES.flatMap((name) => {
    const planned = faults.filter((fault) => fault.name === name);
    const fired = planned.filter((fault) => fault.fired);
    const hits = fired.map((fault) => ({ ...fault.fired!, orders: inFlightAt(fault, sales) }));
    const row = [
      name,
      `${fired.length} of ${planned.length}`,
      hits.filter(({ orders }) => orders.length > 0).length,
      hits.flatMap(({ orders }) => orders).length,
      worst(hits.map(({ at, healedAt }) => healedAt - at)),
      worst(
        hits.flatMap(({ at, orders }) =>
          orders.map((sale) => Math.max(0, (endOf(sale) ?? 0) - at)),
        ),
      ),
    ];
    return planned.length > 0 ? [row] : [];
  });
  return [
    table(['Fault', 'Fired', 'Hit work', 'Orders hit', 'Lasted', 'Recovery'], rows),
    'Both times are the worst. Recovery runs from the fault until the last order that it hit had ended.',
  ].join('\n');
}

function outcomeOf(sale: Sale): (typeof OUTCOMES)[number] {
  const { platform, money, twist, purchase } = sale;
  if (!platform) return 'never placed';
  if (money?.paidFen === 0) return 'never paid';
  if (haveStaffActed(sale)) return 'refunded by staff';
  if (purchase === 'top-up' && money?.refundedFen) return 'refunded by the customer';
  switch (platform.fulfilment) {
    case 'delivered':
      return 'delivered';
    case 'partial':
      return 'partly delivered, rest refunded';
    case 'failed':
      return twist?.includes('cancel') ? 'refunded by the customer' : 'refunded, nothing delivered';
    default:
      return isInReview(sale) ? 'in review' : 'unfinished';
  }
}

function outcomeTable({ sales }: Evidence): string {
  const count = (some: Sale[]) => [
    ...PURCHASES.map((kind) => some.filter(({ purchase }) => purchase === kind).length),
    some.length,
  ];
  const rows = OUTCOMES.map((outcome) => ({
    outcome,
    some: sales.filter((sale) => outcomeOf(sale) === outcome),
  }))
    .filter(({ some }) => some.length > 0)
    .map(({ outcome, some }) => [outcome, ...count(some)]);
  return table(
    ['Outcome', 'Coins', 'Prints', 'Top-ups', 'Spends', 'All'],
    [...rows, ['all', ...count(sales)]],
  );
}

function describeFigures({ sales, faults, outputs }: Evidence): string {
  const outOf = (kind: string) =>
    sum(outputs, ({ machine, units }) => (machine.startsWith(kind) ? units : 0));
  const yuan = (field: 'paidFen' | 'refundedFen') =>
    formatYuan(sum(sales, ({ money }) => money?.[field] ?? 0));

  const paid = sales.filter(({ platform, money }) => platform && money?.paidFen !== 0);
  const reviews = paid.filter(isInReview);
  const closed = paid.filter(
    ({ platform }) =>
      platform!.timeline.some(({ step }) => step === 'order_in_review') &&
      platform!.fulfilment !== 'review' &&
      platform!.decisions.length === 0,
  );
  const share = ((100 * reviews.length) / (paid.length || 1)).toFixed(1);
  const waits = paid
    .map((sale) => (endOf(sale) ?? NaN) - sale.placedAt!)
    .filter((ms) => ms >= 0)
    .sort((one, other) => one - other);
  const quantile = (part: number) => seconds(waits[Math.floor((waits.length - 1) * part)] ?? 0);

  return [
    `WeChat took ${yuan('paidFen')} and gave back ${yuan('refundedFen')}. Out came ${outOf('arcade')} coins and ${outOf('printer')} sides.`,
    `From order to outcome: median ${quantile(0.5)}, 99th percentile ${quantile(0.99)}, worst ${quantile(1)}.`,
    `Reviews that closed by themselves: ${closed.length}.`,
    `Needed a person: ${reviews.length} of ${paid.length} paid orders (${share}%).`,
    ...listed(
      reviews.map(
        (sale) =>
          `${sale.orderNo} at ${sale.machine}: ${causeOfReview(sale, faults)?.name ?? 'no cause'}`,
      ),
    ),
    ...sales
      .filter(({ gaveUp }) => gaveUp)
      .slice(0, MAX_LISTED)
      .map(({ position, gaveUp }) => `Gave up on order ${position}: ${gaveUp}`),
  ].join('\n');
}

function describeVerdict({ promise, violations }: Verdict): string {
  if (violations.length === 0) return `${colors.green('✔')} ${promise}`;
  return [colors.red(`✖ ${promise}`), ...listed(violations)].join('\n');
}

function listed(lines: string[]): string[] {
  const more = lines.length > MAX_LISTED ? [`and ${lines.length - MAX_LISTED} more`] : [];
  return [...lines.slice(0, MAX_LISTED), ...more].map((line) => `    ${line}`);
}

function table(head: string[], rows: (string | number)[][]): string {
  const drawn = new Table({
    head: head.map(colors.bold),
    colAligns: head.map((_, column) => (column === 0 ? 'left' : 'right')),
    style: { head: [], border: [], compact: true },
  });
  drawn.push(...rows);
  return drawn.toString();
}

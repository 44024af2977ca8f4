// Pure verdicts. What came out, and what WeChat moved, are never taken from the platform's word.
import type { Evidence, Output, Sale } from './evidence.js';
import { haveStaffActed, isAtRest, isInReview, isOpen, sum, wasStopped } from './evidence.js';
import { judgeBooks, judgeReconciliation, judgeWallets } from './judge-books.js';
import { judgeRun } from './judge-run.js';
import { causeOfReview } from './reach.js';

export interface Verdict {
  promise: string;
  /** Each names its order, machine or account. */
  violations: string[];
}

export function judge(evidence: Evidence): Verdict[] {
  const accounts = evidence.sales
    .filter(({ purchase }) => purchase !== 'top-up')
    .map((sale) => accountOf(sale, evidence));
  const each = (find: (account: Account) => string | false | undefined) =>
    accounts.flatMap((account) => {
      const violation = find(account);
      return violation ? [`${nameOf(account.sale)} ${violation}`] : [];
    });

  return Object.entries({
    'No output happened twice': each(findRepeat),
    'No output happened without payment': [...each(findUnpaid), ...findStrays(evidence)],
    'Every paid order is delivered, refunded or in review': [
      ...each(findShortfall),
      ...findStuckTopUps(evidence),
    ],
    'Every review has a real cause': each(({ sale }) => findIdleReview(sale, evidence)),
    'Nothing was both delivered and refunded automatically': each(findGift),
    'Every wallet holds what was paid in, less what came out': judgeWallets(evidence),
    "The ledger balances, and agrees with WeChat's money": judgeBooks(evidence),
    'Reconciliation finds nothing unexplained': judgeReconciliation(evidence),
    'Nothing crashed, and everything came to rest': findUnrest(evidence),
    'The run proved something': judgeRun(evidence),
  }).map(([promise, violations]) => ({ promise, violations }));
}

/** Amounts are in fen, or for a spend in coins. */
interface Account {
  sale: Sale;
  outputs: Output[];
  /** The coins or sides that came out. */
  out: number;
  paid: number;
  /** What was paid and has not been given back. */
  kept: number;
  /** The value of what came out. */
  worth: number;
  /** What the run's staff gave back. */
  byStaff: number;
  unit: string;
}

function accountOf(sale: Sale, { sales, outputs: all }: Evidence): Account {
  const outputs = all.filter(({ position, units }) => position === sale.position && units > 0);
  const out = sum(outputs, ({ units }) => units);
  const due = Math.min(out, sale.units);
  const byStaff = haveStaffActed(sale) ? (sale.staffRefund?.amount ?? 0) : 0;
  if (sale.purchase !== 'spend') {
    const { paidFen: paid = 0, refundedFen = 0 } = sale.money ?? {};
    const worth = Math.floor((sale.priceFen * due) / sale.units);
    return { sale, outputs, out, paid, kept: paid - refundedFen, worth, byStaff, unit: 'fen' };
  }
  const topUp = sales.find((one) => one.customer === sale.customer && one.purchase === 'top-up');
  const paid = sale.platform && topUp?.money?.paidFen ? sale.units : 0;
  const kept = paid - (sale.platform?.returnedCoins ?? 0);
  return { sale, outputs, out, paid, kept, worth: due, byStaff, unit: 'coins' };
}

const nameOf = ({ orderNo, position, machine }: Sale) =>
  `${orderNo ?? 'An order that was never placed'} (order ${position} at ${machine})`;

function findRepeat({ sale, outputs, out }: Account) {
  const runs = outputs.map(({ units }) => units).join(' + ');
  return (outputs.length > 1 || out > sale.units) && `ordered ${sale.units} and got ${runs}`;
}

function findUnpaid({ sale, outputs, out, paid }: Account) {
  const elsewhere = outputs.find(({ machine }) => machine !== sale.machine);
  if (elsewhere) return `came out at ${elsewhere.machine}`;
  return out > 0 && paid === 0 && `got ${out} and was never paid`;
}

function findStrays({ sales, outputs }: Evidence): string[] {
  const isSold = ({ position }: Output) =>
    sales.some((sale) => sale.position === position && sale.purchase !== 'top-up');
  return outputs
    .filter((output) => output.units > 0 && !isSold(output))
    .map(({ machine, units, source }) => `${machine} gave ${units} for no order (${source})`);
}

function findShortfall({ sale, out, paid, kept, worth, byStaff, unit }: Account) {
  const { platform } = sale;
  if (paid === 0 || isInReview(sale)) return undefined;
  if (!platform || isOpen(platform)) return `is paid, and still ${platform?.fulfilment}`;
  if (kept > worth) return `is charged ${kept} ${unit}, and what came out is worth ${worth}`;
  if (kept > Math.max(0, worth - byStaff)) {
    return `is still charged ${kept} ${unit}, though staff gave back ${byStaff}`;
  }
  const isMiscounted = !wasStopped(sale) && platform.delivered !== out;
  return isMiscounted && `is recorded with ${platform.delivered} delivered, and got ${out}`;
}

/** A top-up delivers into its wallet, which is judged apart. */
function findStuckTopUps({ sales }: Evidence): string[] {
  return sales
    .filter(({ purchase, money }) => purchase === 'top-up' && money?.paidFen)
    .filter(({ platform }) => !platform || isOpen(platform))
    .map((sale) => `${nameOf(sale)} is paid, and still ${sale.platform?.fulfilment}`);
}

function findIdleReview(sale: Sale, { faults }: Evidence) {
  if (!isInReview(sale) || causeOfReview(sale, faults)) return undefined;
  return `is in review, and no fault explains that: ${sale.platform!.doubt?.reason}`;
}

function findGift({ sale, paid, kept, worth, byStaff, unit }: Account) {
  if (paid === 0) return undefined;
  if (isInReview(sale) && kept < paid) return 'was refunded while in review';
  const refunded = paid - kept;
  return (
    kept + byStaff < worth &&
    `got ${worth} of ${paid} ${unit} in output, and ${refunded} back, ${byStaff} of that from staff`
  );
}

function findUnrest({ sales, unrest }: Evidence): string[] {
  const moving = sales.filter((sale) => !isAtRest(sale));
  const describe = ({ platform }: Sale) =>
    `${platform?.payment}, ${platform?.fulfilment}, settled: ${platform?.questions.settled.answer}`;
  return [...unrest, ...moving.map((sale) => `${nameOf(sale)} is ${describe(sale)}`)];
}

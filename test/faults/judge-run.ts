// A platform that sells nothing keeps every promise, and so does one that no fault reaches.
import type { Evidence } from './evidence.js';
import { FAULT_NAMES } from './fault-kinds.js';
import { inFlightAt } from './reach.js';

// Below these counts, chance or a slow computer could explain a miss.
const ORDERS_OF_A_KIND = 20;
const TRIES_OF_A_FAULT = 3;
const CUSTOMERS_LOST = 5;

export function judgeRun(evidence: Evidence): string[] {
  return [...findIdleMachines(evidence), ...findLostCustomers(evidence), ...findMisses(evidence)];
}

/** Each purchase counts apart too, or coins alone would hide printers that never print. */
function findIdleMachines({ sales, outputs }: Evidence): string[] {
  const served = new Set(outputs.filter(({ units }) => units > 0).map(({ position }) => position));
  const wanted = sales.filter(({ purchase }) => purchase !== 'top-up');
  const kinds = ['coins', 'print', 'spend']
    .map((kind) => ({ what: `${kind} orders`, some: sales.filter((one) => one.purchase === kind) }))
    .filter(({ some }) => some.length >= ORDERS_OF_A_KIND);

  return [{ what: 'orders', some: wanted }, ...kinds].flatMap(({ what, some }) => {
    const count = some.filter(({ position }) => served.has(position)).length;
    return count * 4 < some.length
      ? [`Only ${count} of ${some.length} ${what} got any output`]
      : [];
  });
}

function findLostCustomers({ sales }: Evidence): string[] {
  const lost = sales.filter(({ gaveUp }) => gaveUp).length;
  if (lost <= Math.max(CUSTOMERS_LOST, sales.length / 100)) return [];
  return [`A customer or staff gave up on ${lost} of ${sales.length} orders`];
}

function findMisses({ sales, faults }: Evidence): string[] {
  const unfired = FAULT_NAMES.filter((name) => {
    const tries = faults.filter((fault) => fault.name === name);
    return tries.length >= TRIES_OF_A_FAULT && !tries.some(({ fired }) => fired);
  }).map((name) => `"${name}" never fired`);
  const hits = faults.filter((fault) => inFlightAt(fault, sales).length > 0).length;
  if (hits * 2 >= faults.length) return unfired;
  return [...unfired, `Only ${hits} of ${faults.length} faults hit work in flight`];
}

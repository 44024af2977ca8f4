import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FaultRecord, VisitRecord } from './evidence.js';
import { FAULT_KINDS } from './fault-kinds.js';
import { AMBUSH_MS, firstCopies, inflict, type Scene } from './inflict.js';
import { type Plan, type PlannedFault, type PlannedOrder, WAVE } from './plan.js';
import { Visit } from './visit.js';

const WAVE_MS = 1_800;
const MAX_VISITS = 6 * WAVE;
const MAX_FAULTS = 5;

export interface Played {
  visits: VisitRecord[];
  faults: FaultRecord[];
}

/** Acts out the plan. Resolves once every customer has left and every fault is healed. */
export async function play(
  plan: Plan,
  scene: Scene,
  onFault: (fault: FaultRecord) => void,
): Promise<Played> {
  const { centre, stores, signal } = scene;
  const around = { centre, codes: stores.codes, customers: new Map(), signal };
  const played: Played = { visits: [], faults: [] };
  const visiting = new Set<Promise<void>>();
  const harming = new Map<string, Promise<void>>();
  const latestOf = new Map<string, Promise<void>>();
  let failure: unknown;
  const note = (error: unknown) => void (failure ??= error);

  function begin(order: PlannedOrder, fault?: PlannedFault): void {
    const visit = new Visit(order, around, firstCopies(fault?.name));
    played.visits.push(visit.record);
    // A wallet's orders follow one another, since the plan has counted its coins in that order.
    const turn = order.purchase === 'spend' ? latestOf.get(order.customer) : undefined;
    const over = Promise.resolve(turn)
      .then(() => visit.run())
      .catch(note)
      .finally(() => visiting.delete(over));
    visiting.add(over);
    latestOf.set(order.customer, over);
    if (!fault) return;

    const record: FaultRecord = { ...fault, target: targetOf(fault, order) };
    played.faults.push(record);
    const healed = ambush(record, visit, over, scene)
      .then(() => onFault(record), note)
      .finally(() => harming.delete(record.target));
    harming.set(record.target, healed);
  }

  for (let first = 0; first < plan.orders.length && !failure; first += WAVE) {
    const wave = plan.orders.slice(first, first + WAVE);
    const fault = plan.faults.find(({ position }) => position >= first && position < first + WAVE);
    while (visiting.size + WAVE > MAX_VISITS) await Promise.race(visiting);
    if (fault) {
      await harming.get(targetOf(fault, plan.orders[fault.position]));
      while (harming.size >= MAX_FAULTS) await Promise.race(harming.values());
    }
    signal.throwIfAborted();
    for (const order of wave) begin(order, order.position === fault?.position ? fault : undefined);
    await sleep(WAVE_MS, undefined, { signal });
  }
  await Promise.all([...visiting, ...harming.values()]);
  if (failure) throw failure;
  await centre.wechat.clearFaults();
  return played;
}

/** Faults overlap, but each target suffers one at a time. */
function targetOf({ name }: PlannedFault, { store, machine, position }: PlannedOrder): string {
  const { on } = FAULT_KINDS[name];
  if (on === 'wechat') return `order ${position}`;
  if (on === 'store') return store;
  return on === 'machine' ? machine : on;
}

/** Waits for the order's moment, which another fault may keep it from ever reaching. */
async function ambush(fault: FaultRecord, visit: Visit, over: Promise<void>, scene: Scene) {
  const { stores, signal } = scene;
  const { moment, delayMs } = fault;
  const { store, machine } = visit.planned;

  async function reach(): Promise<true> {
    const isAtStore = moment === 'leased' || moment === 'output' || moment === 'receipt';
    await once(visit, isAtStore ? 'paying' : moment, { signal });
    const where = moment === 'leased' ? store : machine;
    if (isAtStore) await once(stores.moments, `${where} ${moment}`, { signal });
    return true;
  }
  const missed = over.then(() => sleep(AMBUSH_MS, false, { ref: false }));
  if (!(await Promise.race([reach(), missed]))) return;
  if (delayMs > 0) await sleep(delayMs);
  signal.throwIfAborted();

  const at = await inflict(fault, visit.record, scene);
  if (at) fault.fired = { at, healedAt: Date.now() };
}

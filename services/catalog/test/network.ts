import { Catalog, MachineKind } from '#libs/contracts';
import { TestBed } from '#test/service';
import { catalog } from '../src/index.js';

let count = 0;

/** Tenant t1 has the store s1, which two resellers share. Tenant t2 has s2. */
export async function openNetwork() {
  const bed = await TestBed.create();
  await bed.start(catalog);
  const { bus } = bed;
  for (const id of ['t1', 't2']) await bus.demand(Catalog.createTenant, { id, name: id });
  await bus.demand(Catalog.createReseller, { id: 'top', tenantId: 't1', name: '省代' });
  await bus.demand(Catalog.createReseller, {
    id: 'low',
    tenantId: 't1',
    name: "O'Low",
    parentId: 'top',
  });
  await bus.demand(Catalog.createSharePlan, plan('plan', ['low', 3_000], ['top', 500]));
  await bus.demand(Catalog.createStore, {
    id: 's1',
    tenantId: 't1',
    name: 'One',
    sharePlanId: 'plan',
  });
  await bus.demand(Catalog.createStore, { id: 's2', tenantId: 't2', name: 'Two' });
  return bed;
}

export function plan(id: string, ...shares: [string, number][]) {
  return { id, tenantId: 't1', shares: shares.map(([resellerId, bps]) => ({ resellerId, bps })) };
}

export function arcade(changes: object = {}) {
  count += 1;
  return {
    id: `m${count}`,
    storeId: 's1',
    appId: 'wx1',
    kind: MachineKind.ARCADE,
    name: '街机',
    deviceId: String(860_000_000_000_000 + count),
    offers: [
      { id: 'ten', coins: 10, priceFen: 1_000 },
      { id: 'one', coins: 1, priceFen: 100 },
    ],
    ...changes,
  };
}

export const PRINTER = { kind: MachineKind.PRINTER, offers: [], sidePriceFen: 20 };

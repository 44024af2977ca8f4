import { Catalog, MachineKind, OnFailure } from '#libs/contracts';
import { TestBed } from '#test/service';
import { catalog } from '../src/index.js';

const DEFAULTS = { waitSeconds: 120, receiptLimitSeconds: 86_400, onFailure: OnFailure.REFUND };
const LONGEST = { waitSeconds: 3_600, receiptLimitSeconds: 2_592_000, onFailure: OnFailure.REVIEW };

let bed: TestBed;
beforeAll(async () => {
  bed = await TestBed.create();
  await bed.start(catalog);
});
afterAll(() => bed.close());

/** A tenant, with a store and a machine of the same id. */
async function newTenant() {
  const id = crypto.randomUUID();
  await bed.bus.demand(Catalog.createTenant, { id, name: 'Tenant' });
  await bed.bus.demand(Catalog.createStore, { id, tenantId: id, name: 'Store' });
  const printer = { kind: MachineKind.PRINTER, name: 'Printer', offers: [], sidePriceFen: 20 };
  await bed.bus.demand(Catalog.createMachine, {
    ...printer,
    id,
    storeId: id,
    appId: 'wx1',
    deviceId: id,
  });
  return id;
}

const set = (tenantId: string, policy: typeof DEFAULTS) =>
  bed.bus.call(Catalog.setPayoutPolicy, { tenantId, policy });
const get = (tenantId: string) => bed.bus.call(Catalog.getPayoutPolicy, { tenantId });

it("reaches the tenant's machines only, and outlives a repeat of its creation", async () => {
  const [changed, other] = [await newTenant(), await newTenant()];

  expect(await set(changed, LONGEST)).toMatchObject({ before: DEFAULTS });
  await bed.bus.demand(Catalog.createTenant, { id: changed, name: 'Tenant' });

  for (const [id, policy] of [
    [changed, LONGEST],
    [other, DEFAULTS],
  ] as const) {
    expect(await get(id)).toMatchObject({ policy });
    expect(await bed.bus.call(Catalog.getMachine, { machineId: id })).toMatchObject({
      machine: { payoutPolicy: policy },
    });
  }
});

it('tells each of several simultaneous changes what it replaced', async () => {
  const tenantId = await newTenant();
  const waits = [1, 2, 3, 4, 5];

  const answers = await Promise.all(
    waits.map((waitSeconds) => set(tenantId, { ...DEFAULTS, waitSeconds })),
  );

  const seen = [...answers.map(({ before }) => before), (await get(tenantId)).policy];
  expect(new Set(seen.map(({ waitSeconds }) => waitSeconds))).toEqual(new Set([120, ...waits]));
});

it.each([
  { waitSeconds: 0 },
  { waitSeconds: 3_601 },
  { receiptLimitSeconds: 0 },
  { receiptLimitSeconds: 2_592_001 },
  { onFailure: OnFailure.UNSPECIFIED },
])('refuses %j, and changes nothing', async (change) => {
  const tenantId = await newTenant();

  expect(await set(tenantId, { ...LONGEST, ...change })).toMatchObject({
    code: 'invalid_policy',
    message: expect.stringContaining(Object.keys(change).join()),
  });
  expect(await get(tenantId)).toMatchObject({ policy: DEFAULTS });
});

it('knows no policy for an unknown tenant', async () => {
  expect(await get('nobody')).toMatchObject({ code: 'tenant_not_found' });
  expect(await set('nobody', DEFAULTS)).toMatchObject({ code: 'tenant_not_found' });
});

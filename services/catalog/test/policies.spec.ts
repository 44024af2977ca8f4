import { Catalog, MachineKind, OnFailure } from '#libs/contracts';
import { TestBed } from '#test/service';
import { catalog } from '../src/index.js';

const DEFAULTS = {
  payoutPolicy: { waitSeconds: 120, receiptLimitSeconds: 86_400, onFailure: OnFailure.REFUND },
  printPolicy: { waitSeconds: 900, maxAttempts: 3, reassignAfterSeconds: 120 },
};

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

describe.each([
  {
    kind: 'Payout',
    field: 'payoutPolicy',
    longest: { waitSeconds: 3_600, receiptLimitSeconds: 2_592_000, onFailure: OnFailure.REVIEW },
    faults: [
      { waitSeconds: 0 },
      { waitSeconds: 3_601 },
      { receiptLimitSeconds: 0 },
      { receiptLimitSeconds: 2_592_001 },
      { onFailure: OnFailure.UNSPECIFIED },
    ],
  },
  {
    kind: 'Print',
    field: 'printPolicy',
    longest: { waitSeconds: 86_400, maxAttempts: 10, reassignAfterSeconds: 86_400 },
    faults: [
      { waitSeconds: 0 },
      { waitSeconds: 86_401 },
      { maxAttempts: 0 },
      { maxAttempts: 11 },
      { reassignAfterSeconds: 0 },
      { reassignAfterSeconds: 86_401 },
    ],
  },
])('$field', ({ kind, field, longest, faults }) => {
  const defaults = DEFAULTS[field];
  const set = (tenantId: string, policy: object) =>
    bed.bus.call(Catalog[`set${kind}Policy`], { tenantId, policy });
  const get = (tenantId: string) => bed.bus.call(Catalog[`get${kind}Policy`], { tenantId });

  it("reaches the tenant's machines only, and outlives a repeat of its creation", async () => {
    const [changed, other] = [await newTenant(), await newTenant()];

    expect(await set(changed, longest)).toMatchObject({ before: defaults });
    await bed.bus.demand(Catalog.createTenant, { id: changed, name: 'Tenant' });

    for (const [id, policy] of [
      [changed, longest],
      [other, defaults],
    ] as const) {
      expect(await get(id)).toMatchObject({ policy });
      expect(await bed.bus.call(Catalog.getMachine, { machineId: id })).toMatchObject({
        machine: { ...DEFAULTS, [field]: policy },
      });
    }
  });

  it('tells each of several simultaneous changes what it replaced', async () => {
    const tenantId = await newTenant();
    const waits = [1, 2, 3, 4, 5];

    const answers = await Promise.all(
      waits.map((waitSeconds) => set(tenantId, { ...defaults, waitSeconds })),
    );

    const seen = [...answers.map(({ before }) => before), (await get(tenantId)).policy];
    expect(new Set(seen.map(({ waitSeconds }) => waitSeconds))).toEqual(
      new Set([defaults.waitSeconds, ...waits]),
    );
  });

  it.each(faults)('refuses %j, and changes nothing', async (change) => {
    const tenantId = await newTenant();

    expect(await set(tenantId, { ...longest, ...change })).toMatchObject({
      code: 'invalid_policy',
      message: expect.stringContaining(Object.keys(change).join()),
    });
    expect(await get(tenantId)).toMatchObject({ policy: defaults });
  });

  it('knows no policy for an unknown tenant', async () => {
    expect(await get('nobody')).toMatchObject({ code: 'tenant_not_found' });
    expect(await set('nobody', defaults)).toMatchObject({ code: 'tenant_not_found' });
  });
});

it('keeps both of two simultaneous changes to different policies', async () => {
  const tenantId = await newTenant();
  const payoutPolicy = { ...DEFAULTS.payoutPolicy, waitSeconds: 1 };
  const printPolicy = { ...DEFAULTS.printPolicy, waitSeconds: 2 };

  await Promise.all([
    bed.bus.demand(Catalog.setPayoutPolicy, { tenantId, policy: payoutPolicy }),
    bed.bus.demand(Catalog.setPrintPolicy, { tenantId, policy: printPolicy }),
  ]);

  expect(await bed.bus.call(Catalog.getMachine, { machineId: tenantId })).toMatchObject({
    machine: { payoutPolicy, printPolicy },
  });
});

import { Catalog } from '#libs/contracts';
import type { TestBed } from '#test/service';
import { arcade, openNetwork, PRINTER } from './network.js';

let bed: TestBed;
beforeAll(async () => {
  bed = await openNetwork();
});
afterAll(() => bed.close());

it("lists a tenant's machines page by page", async () => {
  await bed.bus.demand(Catalog.createTenant, { id: 't3', name: 'Three' });
  await bed.bus.demand(Catalog.createStore, { id: 's3', tenantId: 't3', name: 'Three' });
  for (const id of ['c', 'a', 'b'])
    await bed.bus.demand(Catalog.createMachine, arcade({ id, storeId: 's3' }));
  const page = async (afterId?: string) =>
    (await bed.bus.demand(Catalog.listMachines, { tenantId: 't3', afterId, limit: 2 })).machines;

  expect(await page()).toMatchObject([{ id: 'a', storeName: 'Three' }, { id: 'b' }]);
  expect(await page('b')).toMatchObject([{ id: 'c' }]);
});

it("lists a store's printers, those in service first and at most 100", async () => {
  await bed.bus.demand(Catalog.createStore, { id: 's4', tenantId: 't1', name: 'Four' });
  const list = async () =>
    (await bed.bus.demand(Catalog.listStorePrinters, { storeId: 's4' })).machines;
  const install = (changes: object) =>
    bed.bus.demand(Catalog.createMachine, arcade({ storeId: 's4', ...changes }));
  await Promise.all([{}, { ...PRINTER, id: 'p1' }, { ...PRINTER, id: 'p2' }].map(install));
  await install({ ...PRINTER, storeId: 's1' });
  await bed.bus.demand(Catalog.setMachineActive, { machineId: 'p1', active: false });

  expect(await list()).toMatchObject([
    { id: 'p2', sidePriceFen: 20, printPolicy: { maxAttempts: 3 } },
    { id: 'p1', inactive: true },
  ]);

  for (let n = 0; n < 99; n += 1) await install(PRINTER);
  expect((await list()).map(({ inactive }) => inactive)).toEqual(Array(100).fill(false));
});

it('summarises the printers among up to 500 device ids', async () => {
  const [printer, machine] = [arcade(PRINTER), arcade()];
  const { code } = await bed.bus.demand(Catalog.createMachine, printer);
  await bed.bus.demand(Catalog.createMachine, machine);
  const summarise = (printerIds: string[]) =>
    bed.bus.call(Catalog.summarisePrinters, { printerIds });

  expect(await summarise([machine.deviceId, printer.deviceId, 'none'])).toMatchObject({
    machines: [{ id: printer.id, code, storeName: 'One', sidePriceFen: 20 }],
  });
  expect(await summarise(Array(501).fill('p'))).toMatchObject({ code: 'invalid_limit' });
});

it('finds a tenant and a store by id', async () => {
  const { bus } = bed;
  expect(await bus.call(Catalog.getTenant, { tenantId: 't1' })).toMatchObject({ name: 't1' });
  expect(await bus.call(Catalog.getStore, { storeId: 's2' })).toMatchObject({ tenantId: 't2' });
  expect(await bus.call(Catalog.getTenant, { tenantId: 's2' })).toMatchObject({
    code: 'tenant_not_found',
  });
  expect(await bus.call(Catalog.getStore, { storeId: 't1' })).toMatchObject({
    code: 'store_not_found',
  });
});

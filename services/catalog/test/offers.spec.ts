import { Catalog, MachineKind, toTimestamp } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { TestBed } from '#test/service';
import { catalog } from '../src/index.js';

const HOUR_MS = 3_600_000;
const ten = { id: 'ten', coins: 10, priceFen: 1_000, enabled: true };
const one = { id: 'one', coins: 1, priceFen: 100, enabled: true };
const fromNow = (ms: number) => toTimestamp(new Date(Date.now() + ms));

let bed: TestBed;
let count = 0;

beforeAll(async () => {
  bed = await TestBed.create();
  await bed.start(catalog);
});
afterAll(() => bed.close());

/** A machine in a tenant of its own. All three records have the same id. */
async function install(changes: object = {}) {
  const { bus } = bed;
  count += 1;
  const id = `n${count}`;
  await bus.demand(Catalog.createTenant, { id, name: id });
  await bus.demand(Catalog.createStore, { id, tenantId: id, name: id });
  const request = {
    id,
    storeId: id,
    appId: 'wx1',
    kind: MachineKind.ARCADE,
    name: '街机',
    deviceId: String(860_000_000_000_000 + count),
    offers: [],
    ...changes,
  };
  const { code } = await bus.demand(Catalog.createMachine, request);
  const scan = async () => (await bus.demand(Catalog.resolveSticker, { code })).machine!;
  return {
    id,
    code,
    request,
    scan,
    onSale: async () => (await scan()).offers.map((offer) => offer.id),
    setOwn: (...offers) => bus.call(Catalog.replaceMachineOffers, { machineId: id, offers }),
    setDefaults: (...offers) => bus.call(Catalog.replaceDefaultOffers, { tenantId: id, offers }),
  };
}

describe('what a machine sells', () => {
  it("is its own offers or, while it has none, its tenant's defaults", async () => {
    const machine = await install();
    expect(await machine.onSale()).toEqual([]);

    await machine.setDefaults(ten, one);
    expect(await machine.onSale()).toEqual(['one', 'ten']);

    await machine.setOwn({ ...ten, priceFen: 800 });
    expect((await machine.scan()).offers).toMatchObject([{ id: 'ten', priceFen: 800 }]);

    await machine.setOwn();
    expect((await machine.scan()).offers).toMatchObject([{ id: 'one' }, { priceFen: 1_000 }]);
  });

  it('is nothing when its own offers are all disabled', async () => {
    const machine = await install();
    await machine.setDefaults(ten, one);
    await machine.setOwn({ ...ten, enabled: false });

    expect(await machine.scan()).toMatchObject({ offers: [], offSaleOfferIds: ['ten'] });
  });

  it("is never another tenant's defaults, and for a printer no defaults at all", async () => {
    const stranger = await install();
    const printer = await install({ kind: MachineKind.PRINTER, sidePriceFen: 20 });
    await printer.setDefaults(ten);

    expect([await stranger.onSale(), await printer.onSale()]).toEqual([[], []]);
    expect(await printer.setOwn(ten)).toMatchObject({ code: 'invalid_offers' });
  });

  it('leaves out a default that is disabled, over or still to come', async () => {
    const machine = await install();
    const [past, future] = [fromNow(-HOUR_MS), fromNow(HOUR_MS)];
    await machine.setDefaults(
      { ...ten, id: 'current', validFrom: past, validUntil: future },
      { ...ten, id: 'disabled', validFrom: past, enabled: false },
      { ...ten, id: 'early', validFrom: future },
      { ...ten, id: 'over', validUntil: past },
    );

    expect(await machine.scan()).toMatchObject({
      offers: [{ id: 'current' }],
      offSaleOfferIds: ['disabled', 'early', 'over'],
    });
  });

  it('passes from one period to the next by itself, with no gap or overlap', async () => {
    const machine = await install();
    const turn = fromNow(500);
    await machine.setDefaults({ ...one, validUntil: turn }, { ...ten, validFrom: turn });

    const seen: string[][] = [];
    await eventually(async () => {
      seen.push(await machine.onSale());
      expect(seen.at(-1)).toEqual(['ten']);
    });
    expect(seen.filter((ids) => ids.length !== 1)).toEqual([]);
  });
});

describe.each(['setOwn', 'setDefaults'] as const)('replacing a list with %s', (set) => {
  it('takes turns, so that each reports the list that it replaced', async () => {
    const machine = await install();
    const ids = ['a', 'b', 'c', 'd', 'e'];

    const answers = await Promise.all(ids.map((id) => machine[set]({ ...ten, id })));

    const replaced = answers.flatMap(({ before }) => before.map(({ terms }) => terms.id));
    const left = await machine.onSale();
    expect(left).toHaveLength(1);
    expect([...replaced, ...left].sort()).toEqual(ids);
  });

  it('keeps the old list if any new offer is wrong', async () => {
    const machine = await install();
    await machine[set](ten);

    expect(await machine[set](one, { ...ten, coins: 0 })).toMatchObject({ code: 'invalid_offers' });
    expect(await machine.onSale()).toEqual(['ten']);
  });

  it("leaves another owner's list alone", async () => {
    const [machine, other] = [await install(), await install()];
    await other[set](one);
    await machine[set](ten);

    expect(await other.onSale()).toEqual(['one']);
  });
});

it("keeps a machine's own offers when its tenant's defaults are replaced", async () => {
  const machine = await install({ offers: [one] });
  await machine.setDefaults(ten);

  expect(await machine.onSale()).toEqual(['one']);
});

it('keeps what staff changed when the machine is created again', async () => {
  const { bus } = bed;
  const machine = await install({ offers: [ten] });
  await machine.setOwn(one);
  await bus.demand(Catalog.setMachineActive, { machineId: machine.id, active: false });
  await bus.demand(Catalog.setMachineChannel, { machineId: machine.id, appId: 'wx2' });

  expect(await bus.call(Catalog.createMachine, machine.request)).toMatchObject({
    code: machine.code,
    created: false,
  });
  expect(await machine.scan()).toMatchObject({
    inactive: true,
    appId: 'wx2',
    offers: [{ id: 'one' }],
  });
});

it.each([
  ['inspectMachine', { machineId: 'none' }, 'machine_not_found'],
  ['setMachineActive', { machineId: 'none', active: true }, 'machine_not_found'],
  ['setMachineChannel', { machineId: 'none', appId: 'wx1' }, 'machine_not_found'],
  ['setMachineChannel', { machineId: 'none', appId: '' }, 'invalid_id'],
  ['replaceMachineOffers', { machineId: 'none', offers: [] }, 'machine_not_found'],
  ['replaceDefaultOffers', { tenantId: 'none', offers: [] }, 'tenant_not_found'],
  ['listDefaultOffers', { tenantId: 'none' }, 'tenant_not_found'],
])('refuses %s with %j', async (call, request, code) => {
  expect(await bed.bus.call(Catalog[call], request)).toMatchObject({ code });
});

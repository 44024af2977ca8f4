import { Catalog, MachineKind, Refusal } from '#libs/contracts';
import { TestBed } from '#test/service';
import { catalog } from '../src/index.js';

let bed: TestBed;
let count = 0;

beforeAll(async () => {
  bed = await TestBed.create();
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
});
afterAll(() => bed.close());

function plan(id: string, ...shares: [string, number][]) {
  return { id, tenantId: 't1', shares: shares.map(([resellerId, bps]) => ({ resellerId, bps })) };
}

function arcade(changes: object = {}) {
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

const PRINTER = { kind: MachineKind.PRINTER, offers: [], sidePriceFen: 20 };
const resolve = (code: string) => bed.bus.call(Catalog.resolveSticker, { code });

describe('a sticker', () => {
  it('resolves to all that an order freezes', async () => {
    const machine = arcade();
    const { code } = await bed.bus.demand(Catalog.createMachine, machine);

    expect(await resolve(code)).toMatchObject({
      machine: {
        ...machine,
        tenantId: 't1',
        offers: machine.offers.toReversed(),
        shares: [
          { resellerId: 'low', resellerName: "O'Low", bps: 3_000 },
          { resellerId: 'top', resellerName: '省代', bps: 500 },
        ],
      },
    });
  });

  it("resolves as people type it, and by a board's IMEI but not a printer's id", async () => {
    const [machine, printer] = [arcade(), arcade({ ...PRINTER, storeId: 's2' })];
    const { code } = await bed.bus.demand(Catalog.createMachine, machine);
    await bed.bus.demand(Catalog.createMachine, printer);
    const fullWidth = code.replace(/./g, (char) =>
      String.fromCharCode(char.charCodeAt(0) + 0xfee0),
    );

    for (const typed of [` ${code.toLowerCase()} `, fullWidth, machine.deviceId]) {
      expect(await resolve(typed)).toMatchObject({ machine: { id: machine.id } });
    }
    for (const typed of [printer.deviceId, "' OR 1=1 --", '%', '']) {
      expect(await resolve(typed)).toMatchObject({ code: 'machine_not_found' });
    }
    expect(await bed.bus.call(Catalog.getMachine, { machineId: printer.id })).toMatchObject({
      machine: { sidePriceFen: 20, offers: [], shares: [] },
    });
  });

  it('stops working when it is rotated, and simultaneous rotations leave one that works', async () => {
    const machine = arcade();
    const { code } = await bed.bus.demand(Catalog.createMachine, machine);

    const rotations = await Promise.all(
      [1, 2, 3].map(() =>
        bed.bus.demand(Catalog.rotateSticker, { machineId: machine.id, tenantId: 't1' }),
      ),
    );

    expect(await resolve(code)).toMatchObject({ code: 'sticker_replaced' });
    const answers = await Promise.all(rotations.map(({ newCode }) => resolve(newCode)));
    expect(answers.filter((answer) => !(answer instanceof Refusal))).toHaveLength(1);
  });

  it('cannot be rotated by another tenant', async () => {
    const machine = arcade();
    const { code } = await bed.bus.demand(Catalog.createMachine, machine);

    expect(
      await bed.bus.call(Catalog.rotateSticker, { machineId: machine.id, tenantId: 't2' }),
    ).toMatchObject({ code: 'machine_not_found' });
    expect(await resolve(code)).toMatchObject({ machine: { id: machine.id } });
  });
});

describe('creating', () => {
  it('can be repeated, and leaves what exists as it is', async () => {
    const machine = arcade();
    const answers = await Promise.all(
      [1, 2, 3].map(() => bed.bus.demand(Catalog.createMachine, machine)),
    );
    answers.push(await bed.bus.demand(Catalog.createMachine, { ...machine, name: 'Other' }));
    await bed.bus.demand(Catalog.createSharePlan, plan('plan', ['top', 9_000]));

    expect(new Set(answers.map(({ code }) => code)).size).toBe(1);
    expect(await resolve(answers[0].code)).toMatchObject({
      machine: { name: '街机', shares: [{ bps: 3_000 }, { bps: 500 }] },
    });
  });

  it('refuses a second machine on one board', async () => {
    const first = arcade();
    await bed.bus.demand(Catalog.createMachine, first);

    expect(
      await bed.bus.call(Catalog.createMachine, arcade({ deviceId: first.deviceId })),
    ).toMatchObject({ code: 'device_in_use' });
  });

  const offer = { id: 'a', coins: 1, priceFen: 1 };
  it.each([
    [{ id: 'a b' }, 'id must be'],
    [{ name: ' ' }, 'A name must be'],
    [{ name: 'a\0b' }, 'A name must be'],
    [{ storeId: 'nowhere' }, 'no store "nowhere"'],
    [{ kind: MachineKind.UNSPECIFIED }, 'a printer or an arcade machine'],
    [{ deviceId: '8.68533E+14' }, 'IMEI is 15 digits'],
    [{ offers: [] }, '1 to 20 offers'],
    [{ offers: [offer, offer] }, 'same id'],
    [{ offers: [{ ...offer, coins: 1_001 }] }, '1 to 1000 coins'],
    [{ offers: [{ ...offer, priceFen: 0 }] }, 'A price is from ¥0.01'],
    [{ ...PRINTER, sidePriceFen: undefined }, 'A price is from ¥0.01'],
    [{ ...PRINTER, offers: [offer] }, 'no offers'],
  ])('refuses a machine with %j', async (changes, cause) => {
    const machine = arcade(changes);

    expect(await bed.bus.call(Catalog.createMachine, machine)).toMatchObject({
      message: expect.stringContaining(cause),
    });
    expect(await bed.bus.call(Catalog.getMachine, { machineId: machine.id })).toBeInstanceOf(
      Refusal,
    );
  });

  it.each([
    [plan('p'), '1 to 8 levels'],
    [plan('p', ['low', 9_000], ['top', 1_001]), 'add up to 100.01%'],
    [plan('p', ['top', 1], ['low', 1]), 'is not its parent'],
    [plan('p', ['low', 1], ['low', 1]), 'is not its parent'],
    [{ ...plan('p', ['low', 1]), tenantId: 't2' }, 'no reseller "low"'],
  ])('refuses a share plan that is wrong: %#', async (request, cause) => {
    expect(await bed.bus.call(Catalog.createSharePlan, request)).toMatchObject({
      message: expect.stringContaining(cause),
    });
  });

  it("refuses to point into another tenant, or to take the operator's name", async () => {
    const { bus } = bed;
    const record = { id: 'x', tenantId: 't2', name: 'X' };

    expect(await bus.call(Catalog.createStore, { ...record, sharePlanId: 'plan' })).toMatchObject({
      code: 'share_plan_not_found',
    });
    expect(await bus.call(Catalog.createReseller, { ...record, parentId: 'top' })).toMatchObject({
      code: 'reseller_not_found',
    });
    expect(await bus.call(Catalog.createReseller, { ...record, id: 'operator' })).toMatchObject({
      code: 'invalid_id',
    });
  });
});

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

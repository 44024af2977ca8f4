import { Catalog, MachineKind, Refusal } from '#libs/contracts';
import type { TestBed } from '#test/service';
import { arcade, openNetwork, plan, PRINTER } from './network.js';

let bed: TestBed;
beforeAll(async () => {
  bed = await openNetwork();
});
afterAll(() => bed.close());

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
  it('can be repeated, at once, with the offers in any order, and after a rotation', async () => {
    const machine = arcade();
    const answers = await Promise.all(
      [1, 2, 3].map(() => bed.bus.demand(Catalog.createMachine, machine)),
    );
    expect(new Set(answers.map(({ code }) => code)).size).toBe(1);
    expect(answers.filter(({ created }) => created)).toHaveLength(1);

    const { newCode } = await bed.bus.demand(Catalog.rotateSticker, { machineId: machine.id });
    const reordered = { ...machine, offers: machine.offers.toReversed() };
    expect(await bed.bus.call(Catalog.createMachine, reordered)).toMatchObject({
      code: newCode,
      created: false,
    });
  });

  const one = { id: 'one', coins: 1, priceFen: 100 };
  it.each([
    { name: 'Other' },
    { storeId: 's2' },
    { appId: 'wx2' },
    { deviceId: '869999999999999' },
    { offers: [{ ...one, id: 'single' }] },
    { offers: [{ ...one, coins: 2 }] },
    { offers: [{ ...one, priceFen: 101 }] },
    { offers: [one, { ...one, id: 'more' }] },
    PRINTER,
  ])('refuses an existing machine with %j, and leaves it as it is', async (changes) => {
    const stored = arcade({ offers: [one] });
    const { code } = await bed.bus.demand(Catalog.createMachine, stored);
    const machine = { ...stored, ...changes };

    const conflict = { kind: 'conflict', code: 'machine_exists' };
    expect(await bed.bus.call(Catalog.checkMachine, { machine })).toMatchObject(conflict);
    expect(await bed.bus.call(Catalog.createMachine, machine)).toMatchObject(conflict);
    expect(await resolve(code)).toMatchObject({ machine: stored });
  });

  const top = { id: 'top', tenantId: 't1', name: '省代' };
  const store = { id: 's2', tenantId: 't2', name: 'Two' };
  const shares = plan('plan', ['low', 3_000], ['top', 500]);
  it.each([
    ['tenant', 'createTenant', { id: 't1', name: 't1' }, { name: 'Other' }],
    ['reseller', 'createReseller', top, { tenantId: 't2' }],
    ['reseller', 'createReseller', top, { parentId: 'low' }],
    ['store', 'createStore', store, { tenantId: 't1' }],
    ['store', 'createStore', store, { name: 'Other' }],
    ['share_plan', 'createSharePlan', shares, plan('plan', ['low', 3_000])],
    ['share_plan', 'createSharePlan', shares, plan('plan', ['low', 3_000], ['top', 501])],
  ])('tells a repeated %s from one that differs: %#', async (what, call, stored, changes) => {
    expect(await bed.bus.call(Catalog[call], { ...stored, ...changes })).toMatchObject({
      kind: 'conflict',
      code: `${what}_exists`,
    });
    expect(await bed.bus.call(Catalog[call], stored)).toMatchObject({ created: false });
  });

  it('checks a machine without making it', async () => {
    const machine = arcade();
    await bed.bus.demand(Catalog.checkMachine, { machine });
    expect(await resolve(machine.deviceId)).toMatchObject({ code: 'machine_not_found' });
  });

  it('refuses a second machine on one board', async () => {
    const first = arcade();
    await bed.bus.demand(Catalog.createMachine, first);
    const machine = arcade({ deviceId: first.deviceId });

    const inUse = { code: 'device_in_use' };
    expect(await bed.bus.call(Catalog.checkMachine, { machine })).toMatchObject(inUse);
    expect(await bed.bus.call(Catalog.createMachine, machine)).toMatchObject(inUse);
  });

  const offer = { id: 'a', coins: 1, priceFen: 1 };
  it.each([
    [{ id: 'a b' }, 'id must be'],
    [{ name: ' ' }, 'A name must be'],
    [{ name: 'a\0b' }, 'A name must be'],
    [{ storeId: 'nowhere' }, 'no store "nowhere"'],
    [{ kind: MachineKind.UNSPECIFIED }, 'a printer or an arcade machine'],
    [{ deviceId: '8.68533E+14' }, 'IMEI is 15 digits'],
    [{ offers: Array.from({ length: 21 }, (_, n) => ({ ...offer, id: `o${n}` })) }, 'most 20'],
    [{ sidePriceFen: 20 }, 'no price for a side'],
    [{ prices: [{ paper: 'A3', priceFen: 50 }] }, 'no price for a side'],
    [{ offers: [offer, offer] }, 'same id'],
    [{ offers: [{ ...offer, coins: 1_001 }] }, '1 to 1000 coins'],
    [{ offers: [{ ...offer, priceFen: 0 }] }, 'A price is from ¥0.01'],
    [{ ...PRINTER, sidePriceFen: undefined }, 'A price is from ¥0.01'],
    [{ ...PRINTER, offers: [offer] }, 'no offers'],
  ])('refuses a machine with %j', async (changes, cause) => {
    const machine = arcade(changes);

    const refusal = { message: expect.stringContaining(cause) };
    expect(await bed.bus.call(Catalog.checkMachine, { machine })).toMatchObject(refusal);
    expect(await bed.bus.call(Catalog.createMachine, machine)).toMatchObject(refusal);
    expect(await bed.bus.call(Catalog.getMachine, { machineId: machine.id })).toBeInstanceOf(
      Refusal,
    );
  });

  it.each([
    [plan('p'), '1 to 64 levels'],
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
    const ownParent = { ...record, tenantId: 't1', id: 'top', parentId: 'top' };
    expect(await bus.call(Catalog.createReseller, ownParent)).toMatchObject({ code: 'invalid_id' });
  });
});

it.each([
  [PRINTER, 0, 'A price is from ¥0.01'],
  [PRINTER, 1_000_001, 'A price is from ¥0.01'],
  [{}, 30, 'no price for a side'],
])('refuses to give %j the side price %d', async (changes, sidePriceFen, cause) => {
  const machine = arcade(changes);
  await bed.bus.demand(Catalog.createMachine, machine);

  expect(
    await bed.bus.call(Catalog.setSidePrice, { machineId: machine.id, sidePriceFen }),
  ).toMatchObject({ code: 'invalid_machine', message: expect.stringContaining(cause) });
});

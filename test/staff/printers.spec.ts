import { Catalog, MachineKind, PrinterCondition } from '#libs/contracts';
import { problem } from '../../services/admin/test/office.js';
import { front, requestPrint } from '../../services/print-dispatch/test/fixtures.js';
import { openPrintOffice, type PrintOffice } from './print-office.js';

let office: PrintOffice;
beforeAll(async () => {
  office = await openPrintOffice();
});
afterAll(() => office.bed.close());

const A3 = { paper: 'A3', colour: false, duplex: false, priceFen: 50 };
const A4_COLOUR = { paper: 'A4', colour: true, duplex: false, priceFen: 100 };

const payFor = (printerId: string) =>
  requestPrint(office.bed, office.dispatch, { tenantId: 'north', printerId });

it('lists printers page by page, for a store, a tenant or the platform', async () => {
  const { store, agent, printer } = await office.readyPrinter();
  const southern = await office.openStore('south');
  const foreign = await southern.install((await southern.invite()).id);
  const own = [printer, await store.install(agent.id, 'b'), await store.install(agent.id, 'c')];
  await agent.beat([front(), front({ queueName: 'b', condition: PrinterCondition.JAM })]);

  const [a, b, c] = await Promise.all(own.map(({ read }) => read()));
  expect([a, b, c].map((one) => one.unavailableReason)).toEqual([null, 'jam', 'not_set_up']);
  expect(await office.north.pages(`printers?storeId=${store.storeId}&limit=2`)).toEqual([
    [a, b],
    [c],
  ]);

  const sees = async (staff) => {
    const ids = (await staff.pages('printers?limit=200')).flat().map(({ id }) => id);
    return [printer, foreign].map(({ id }) => ids.includes(id));
  };
  expect(await sees(office.north)).toEqual([true, false]);
  expect(await sees(office.south)).toEqual([false, true]);
  expect(await sees(office.platform)).toEqual([true, true]);
  expect(await office.south.get(`printers?storeId=${store.storeId}`)).toEqual(
    problem(404, 'store_not_found'),
  );
});

it.each([
  ['printers/*/price', 'printer.set_price', { sidePriceFen: 20 }, { sidePriceFen: 35 }, null],
  [
    'printers/*/maintenance',
    'printer.set_maintenance',
    { maintenance: false },
    { maintenance: true },
    'maintenance',
  ],
  ['machines/*/active', 'machine.set_active', { active: true }, { active: false }, 'inactive'],
])(
  'sets %s, safely twice, audits both, and sets it back',
  async (route, action, before, after, reason) => {
    const { id, read } = (await office.readyPrinter()).printer;
    const path = route.replace('*', id);

    for (const staff of [office.north, office.platform]) {
      expect(await staff.put(path, after)).toMatchObject({ status: 200, body: after });
    }

    expect(await read()).toMatchObject({ ...after, unavailableReason: reason });
    expect((await office.north.auditOf(id)).slice(0, 2)).toMatchObject([
      { action, staff: { id: 'platform' }, outcome: 'succeeded', before: after, after },
      { action, staff: { id: 'north-owner' }, outcome: 'succeeded', before, after },
    ]);
    await office.north.put(path, before);
    expect(await read()).toMatchObject({ ...before, unavailableReason: null });
  },
);

it('keeps the price list of an install until another is sent, and audits each change', async () => {
  const store = await office.openStore();
  const { id, machinePath, path, body, read } = store.draft((await store.invite()).id);
  const install = (prices) => office.north.put(machinePath, { ...body, prices });
  const setPrice = (change) => office.north.put(`${path}/price`, change);
  const prices = [A4_COLOUR, A3];
  const plain = { ...A4_COLOUR, colour: false, priceFen: 20 };

  expect((await install([A3, plain, A4_COLOUR])).status).toBe(200);
  expect((await install(prices)).status).toBe(200);
  expect((await setPrice({ sidePriceFen: 25 })).body).toEqual({ sidePriceFen: 25, prices });
  expect(await setPrice({ sidePriceFen: 30, prices: [plain] })).toEqual(
    problem(400, 'invalid_prices', '¥0.20 in the list and ¥0.30'),
  );
  expect(await read()).toMatchObject({ sidePriceFen: 25, prices });
  expect((await office.north.get(machinePath)).body).toMatchObject({ prices });

  await setPrice({ sidePriceFen: 25, prices: [] });
  expect(await read()).toMatchObject({ prices: [] });
  expect((await office.north.auditOf(id)).slice(0, 4)).toMatchObject([
    { before: { sidePriceFen: 25, prices }, after: { sidePriceFen: 25, prices: [] } },
    { outcome: 'refused' },
    { before: { sidePriceFen: 20, prices }, after: { sidePriceFen: 25, prices } },
    { action: 'machine.create', after: { prices } },
  ]);
});

it('moves a printer to a new computer, with its sticker and its waiting job', async () => {
  const { store, agent: old, printer } = await office.readyPrinter();
  const orderNo = await payFor(printer.id);
  const agent = await store.addAgent();
  const after = { agentId: agent.id, queueName: "前台 O'Neil *.>" };
  await agent.beat([front({ queueName: after.queueName })]);
  const move = () => office.north.put(`${printer.path}/binding`, after);

  expect([(await move()).body, (await move()).body]).toEqual([after, after]);

  expect(await printer.read()).toMatchObject({
    ...after,
    ...{ code: printer.code, capabilitiesVersion: 2, unavailableReason: null },
  });
  expect(await old.lease('front')).not.toHaveProperty('lease.orderNo');
  expect(await agent.lease(after.queueName)).toMatchObject({ lease: { orderNo } });
  expect((await office.north.auditOf(printer.id)).slice(0, 2)).toMatchObject([
    { action: 'printer.bind', before: after, after },
    { action: 'printer.bind', before: { agentId: old.id, queueName: 'front' }, after },
  ]);
});

it("answers alike for another tenant's printer, an arcade machine and nothing", async () => {
  const { agent, printer } = await office.readyPrinter();
  const southern = await office.openStore('south');
  await office.bed.bus.demand(Catalog.createMachine, {
    ...{ id: 'claw', storeId: southern.storeId, appId: 'wx-south', name: 'Claw', offers: [] },
    ...{ kind: MachineKind.ARCADE, deviceId: '860000000000001' },
  });
  const before = await printer.read();

  for (const [method, route, body] of [
    ['GET', ''],
    ['PUT', '/binding', { agentId: agent.id, queueName: 'back' }],
    ['PUT', '/maintenance', { maintenance: true }],
    ['PUT', '/price', { sidePriceFen: 1 }],
  ]) {
    const send = (id: string) => office.south.send(method, `printers/${id}${route}`, body);
    const nothing = await send('nothing');
    expect(nothing).toEqual(problem(404, 'printer_not_found'));
    expect([await send(printer.id), await send('claw')]).toEqual([nothing, nothing]);
  }
  const { body } = southern.draft((await southern.invite()).id);
  expect(await office.south.put(printer.machinePath, body)).toEqual(problem(409, 'machine_exists'));

  expect(await printer.read()).toEqual(before);
  expect(await office.south.auditOf(printer.id)).toEqual([]);
});

it('names the cause of a bad setting, and changes nothing', async () => {
  const { path, read } = (await office.readyPrinter()).printer;
  const before = await read();

  for (const [setting, body, cause] of [
    ['maintenance', {}, 'maintenance is required'],
    ['maintenance', { maintenance: 'true' }, 'must be a boolean'],
    ['price', { prices: [A3] }, 'sidePriceFen is required'],
    ['price', { sidePriceFen: 20, prices: A3 }, 'prices must be a list of 0 to 8'],
    [
      'price',
      { sidePriceFen: 20, prices: [{ ...A3, duplex: undefined }] },
      'prices.0.duplex is required',
    ],
    ...[0, 0.5, '20', 1_000_001].map((sidePriceFen) => [
      'price',
      { sidePriceFen },
      'from 1 to 1000000',
    ]),
  ]) {
    expect(await office.north.put(`${path}/${setting}`, body)).toEqual(
      problem(400, 'invalid_request', cause),
    );
  }
  expect(await read()).toEqual(before);
});

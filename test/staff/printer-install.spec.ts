import { Catalog, Printers } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { problem } from '../../services/admin/test/office.js';
import { A4_ONLY, front, requestPrint } from '../../services/print-dispatch/test/fixtures.js';
import { openPrintOffice, type PrintOffice } from './print-office.js';

let office: PrintOffice;
beforeAll(async () => {
  office = await openPrintOffice();
});
afterAll(() => office.bed.close());

const A3 = { paper: 'A3', colour: false, duplex: false, priceFen: 50 };

const resolve = (code: string) => office.bed.bus.call(Catalog.resolveSticker, { code });
const payFor = (printerId: string) =>
  requestPrint(office.bed, office.dispatch, { tenantId: 'north', printerId });

describe('installing', () => {
  it('gives a sticker that sells once the agent has enrolled and reported the queue', async () => {
    const store = await office.openStore();
    const { id: agentId, code: enrolmentCode } = await store.invite();
    const { id, machinePath, body, read } = store.draft(agentId);

    const reply = (await office.north.put(machinePath, body)).body;

    const { code } = reply;
    expect(reply).toEqual({ code: expect.any(String), agentId, queueName: 'front' });
    expect(await resolve(code)).toMatchObject({ machine: { id, deviceId: id, sidePriceFen: 20 } });
    expect(await office.north.auditOf(id)).toMatchObject([
      { action: 'machine.create', outcome: 'succeeded', after: { ...body, code } },
    ]);
    const unheard = {
      ...{ id, name: '前台打印机', code, sidePriceFen: 20, active: true, maintenance: false },
      ...{ tenantId: 'north', storeId: store.storeId, storeName: '一号店', prices: [] },
      ...{ agentId, queueName: 'front', capabilities: null, capabilitiesVersion: 1, openJobs: 0 },
      ...{ online: false, unavailableReason: 'offline', heartbeatAt: null, report: null },
      agentName: '前台电脑',
    };
    expect(await read()).toEqual(unheard);

    const supplies = [{ name: 'Black', percent: 40 }];
    await (await office.enrol(enrolmentCode)).beat([front({ supplies })]);
    await payFor(id);
    expect(await read()).toEqual({
      ...unheard,
      ...{ capabilities: A4_ONLY, capabilitiesVersion: 2, openJobs: 1 },
      ...{ online: true, unavailableReason: null, heartbeatAt: expect.any(String) },
      report: { condition: 'ready', driver: 'ipp', supplies, detail: null },
    });
  });

  it('can be sent again, at the same moment and without undoing later changes', async () => {
    const store = await office.openStore();
    const { id: agentId } = await store.invite();
    const { machinePath, path, body, read } = store.draft(agentId);
    const send = () => office.north.put(machinePath, body);

    const [first, ...others] = await Promise.all([1, 2, 3].map(send));
    expect(first.status).toBe(200);
    expect(others).toEqual([first, first]);

    const { code } = (await office.north.confirm(`${machinePath}/rotate-sticker`)).body;
    await office.north.put(`${path}/price`, { sidePriceFen: 30 });
    await office.north.put(`${path}/binding`, { agentId, queueName: 'back' });
    await store.install(agentId, 'front');

    expect((await send()).body).toEqual({ code, agentId, queueName: 'back' });
    expect(await read()).toMatchObject({ code, sidePriceFen: 30, queueName: 'back' });
    expect(await resolve(first.body.code)).toMatchObject({ code: 'sticker_replaced' });
  });

  it('is described in OpenAPI beside the arcade request', async () => {
    const { paths, components } = (await office.north.get('/docs-json')).body;
    const { body } = (await office.openStore()).draft('agent');

    const { schema } = paths['/admin/v1/machines/{id}'].put.requestBody.content['application/json'];
    const required = schema.oneOf.map(({ $ref }) =>
      components.schemas[$ref.split('/').at(-1)].required.toSorted(),
    );
    expect(required).toEqual([
      ['appId', 'imei', 'kind', 'name', 'offers', 'storeId'],
      Object.keys(body).toSorted(),
    ]);
  });

  describe('is refused', () => {
    let store, printer, agentIds;
    beforeAll(async () => {
      ({ store, printer } = await office.readyPrinter());
      const invite = async (tenantId) => (await (await office.openStore(tenantId)).invite()).id;
      agentIds = { neighbour: await invite('north'), foreign: await invite('south') };
    });
    const changed = (body, changes) => {
      const wanted = { ...body, ...changes };
      return { ...wanted, agentId: agentIds[wanted.agentId] ?? wanted.agentId };
    };
    const BAD_BINDINGS = [
      [{ agentId: 'nobody' }, 404, 'agent_not_found', 'no such agent'],
      [{ agentId: 'foreign' }, 404, 'agent_not_found', 'no such agent'],
      [{ agentId: 'neighbour' }, 409, 'agent_in_other_store', 'another store'],
      [{ queueName: 'front' }, 409, 'queue_taken', 'is bound to this queue'],
      [{ queueName: 'a\nb' }, 400, 'invalid_queue_name', 'one line'],
      [{ queueName: 'x'.repeat(128) }, 400, 'invalid_request', '1 to 127 characters'],
      [{ queueName: undefined }, 400, 'invalid_request', 'queueName is required'],
    ];

    it.each([
      ...BAD_BINDINGS,
      [{ appId: 'wx-south' }, 404, 'app_not_found', 'Register it'],
      [{ name: 'a\nb' }, 400, 'invalid_name', 'one line'],
      [{ sidePriceFen: 0.2 }, 400, 'invalid_request', 'sidePriceFen must be a whole number'],
      [{ prices: [A3, A3] }, 400, 'invalid_prices', 'in the list twice'],
      [
        { prices: [{ ...A3, paper: 'a3' }] },
        400,
        'invalid_request',
        'prices.0.paper must be one of A3, A4',
      ],
      [{ offers: [] }, 400, 'invalid_request', 'offers is not a known field'],
    ])('with %j, and leaves neither half', async (changes, status, code, cause) => {
      const { id, machinePath, body } = store.draft(printer.body.agentId, 'free');

      expect(await office.north.put(machinePath, changed(body, changes))).toEqual(
        problem(status, code, cause),
      );
      expect(await office.north.get(machinePath)).toEqual(problem(404, 'machine_not_found'));
      expect(await office.bed.bus.call(Printers.getPrinter, { printerId: id })).toMatchObject({
        code: 'printer_not_found',
      });
    });

    it.each(BAD_BINDINGS)('as is a move to %j', async (changes, status, code, cause) => {
      const moving = await store.install(printer.body.agentId, crypto.randomUUID());
      const { agentId, queueName } = moving.body;

      expect(
        await office.north.put(`${moving.path}/binding`, changed({ agentId, queueName }, changes)),
      ).toEqual(problem(status, code, cause));
      expect(await moving.read()).toMatchObject({ agentId, queueName });
    });

    it.each([{ queueName: 'back' }, { sidePriceFen: 21 }, { prices: [A3] }])(
      'for a taken id with %j',
      async (changes) => {
        expect(
          await office.north.put(printer.machinePath, { ...printer.body, ...changes }),
        ).toEqual(problem(409, 'machine_exists'));
        expect(await printer.read()).toMatchObject({ queueName: 'front', sidePriceFen: 20 });
      },
    );

    it.each([undefined, [], 'printer'])('with the body %j', async (body) => {
      expect((await office.north.put('machines/none', body)).status).toBe(400);
    });
  });

  it('says how to finish if its queue is taken between the check and the binding', async () => {
    const { store, agent, printer: rival } = await office.readyPrinter();
    const { id, machinePath, path, body, read } = store.draft(agent.id, 'back');
    const bind = (to: string, queueName: string) =>
      office.north.put(`${to}/binding`, { agentId: agent.id, queueName });

    const { pending } = await office.catalogService.database.transaction(async (tx) => {
      await tx.query('LOCK TABLE sticker IN EXCLUSIVE MODE');
      const pending = office.north.put(machinePath, body);
      await eventually(async () => expect(await office.north.auditOf(id)).toHaveLength(1));
      await bind(rival.path, 'back');
      return { pending };
    });

    expect(await pending).toEqual(problem(409, 'queue_taken', `${path}/binding`));
    expect(await read()).toMatchObject({ code: 'printer_not_found' });
    await bind(path, 'front');
    expect(await read()).toMatchObject({ queueName: 'front', unavailableReason: null });
  });
});

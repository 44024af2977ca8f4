import { Boards, Catalog, Payments, Refusal } from '#libs/contracts';
import type { RunningService } from '#test/service';
import { type Office, openOffice, problem } from '../../services/admin/test/office.js';
import { catalog } from '../../services/catalog/src/index.js';

// The staff API on the real catalog. Each tenant has one app, named after it.

let office: Office;
let catalogService: RunningService;
let registered: { imei: string; tenantId: string }[];
let count = 0;

beforeAll(async () => {
  office = await openOffice();
  catalogService = await office.bed.start(catalog);
  await office.bed.answer(Payments.listMerchants, ({ tenantId }) => ({
    merchants: [
      { tenantId, mchId: '1', merchantSerial: 'A', appIds: [`wx-${tenantId}`], wechatKeys: [] },
    ],
  }));
  for (const tenantId of ['north', 'south']) {
    await office.platform.put(`tenants/${tenantId}`, { name: tenantId });
    await office.platform.put(`stores/${tenantId}-store`, { tenantId, name: 'Private name' });
  }
});
beforeEach(() => {
  registered = [];
  return playBoards();
});
afterAll(() => office.bed.close());

function playBoards(meanwhile?: () => Promise<void>) {
  return office.bed.answer(Boards.registerBoard, async ({ imei, tenantId }) => {
    registered.push({ imei, tenantId });
    await meanwhile?.();
    return { secret: `password-${imei}` };
  });
}

function arcade(tenantId = 'north') {
  count += 1;
  const body = {
    storeId: `${tenantId}-store`,
    appId: `wx-${tenantId}`,
    kind: 'arcade',
    name: '娃娃机',
    imei: String(860_000_000_000_000 + count),
    offers: [{ id: 'ten', coins: 10, priceFen: 1_000 }],
  };
  return { id: `m${count}`, path: `machines/m${count}`, body };
}

const resolve = (code: string) => office.bed.bus.call(Catalog.resolveSticker, { code });
const NO_MACHINE = { code: 'machine_not_found' };

describe('a tenant', () => {
  it('is created once, never edited, and each attempt is audited', async () => {
    const put = (name: string) => office.platform.put('tenants/east', { name });
    const tenant = { id: 'east', name: '东方' };
    expect(await put('东方')).toMatchObject({ status: 200, body: tenant });
    expect(await put('Other')).toEqual(problem(409, 'tenant_exists', '"east"'));
    expect(await put('东方')).toMatchObject({ status: 200, body: tenant });

    const entries = await office.platform.auditOf('east');
    expect(entries.map((e) => [e.action, e.outcome, e.before, e.after])).toEqual([
      ['tenant.create', 'succeeded', tenant, tenant],
      ['tenant.create', 'refused', null, null],
      ['tenant.create', 'succeeded', {}, tenant],
    ]);
  });

  it('is for platform admins to create, with a proper id', async () => {
    const body = { name: 'West' };
    expect(await office.north.put('tenants/west', body)).toEqual(problem(403, 'role_forbidden'));
    expect(await office.platform.put('tenants/西', body)).toEqual(problem(400, 'invalid_id'));
  });
});

describe('a store', () => {
  it("is created by its tenant's owner, whose audit log alone shows it", async () => {
    const body = { tenantId: 'north', name: '一号店' };
    expect((await office.north.put('stores/one', body)).body).toEqual({ id: 'one', ...body });
    expect(await office.north.auditOf('one')).toMatchObject([
      { action: 'store.create', staff: { id: 'north-owner' }, after: body },
    ]);
    expect(await office.south.auditOf('one')).toEqual([]);
  });

  it('answers alike for another tenant and for none', async () => {
    const put = (tenantId: string) => office.north.put('stores/two', { tenantId, name: 'Two' });
    expect(await put('south')).toEqual(problem(404, 'tenant_not_found'));
    expect(await put('south')).toEqual(await put('nobody'));
  });

  it("refuses another tenant's id just as it refuses other content", async () => {
    const path = 'stores/south-store';
    const foreign = await office.north.put(path, { tenantId: 'north', name: 'Private name' });
    expect(foreign).toEqual(problem(409, 'store_exists'));
    expect(foreign).toEqual(await office.south.put(path, { tenantId: 'south', name: 'Other' }));
  });
});

describe('a machine', () => {
  it('gets a sticker that resolves, and a login that stays out of the audit log', async () => {
    const { id, path, body } = arcade();
    const { imei, offers } = body;
    const reply = (await office.north.put(path, body)).body;

    expect(reply).toEqual({ code: expect.any(String), imei, secret: `password-${imei}` });
    expect(registered).toEqual([{ imei, tenantId: 'north' }]);
    expect(await resolve(reply.code)).toMatchObject({
      machine: { id, tenantId: 'north', appId: 'wx-north', deviceId: imei, offers },
    });
    const entries = await office.north.auditOf(id);
    expect(entries).toMatchObject([{ action: 'machine.create', after: body }]);
    expect(JSON.stringify(entries)).not.toContain('password');
  });

  it('can be sent again, at the same moment and after its sticker was rotated', async () => {
    const { path, body } = arcade();
    const [first, ...others] = await Promise.all([1, 2, 3].map(() => office.north.put(path, body)));
    expect(first.status).toBe(200);
    expect(others).toEqual([first, first]);

    const { code } = (await office.north.confirm(`${path}/rotate-sticker`)).body;
    expect((await office.north.put(path, body)).body).toEqual({ ...first.body, code });
  });

  it("gives nothing of one tenant's machine to another", async () => {
    const [theirs, mine] = [arcade('south'), arcade()];
    await office.south.put(theirs.path, theirs.body);
    const edited = await office.south.put(theirs.path, { ...theirs.body, imei: mine.body.imei });

    const { north } = office;
    expect(edited).toEqual(problem(409, 'machine_exists'));
    expect(await north.put(theirs.path, mine.body)).toEqual(edited);
    expect(await north.put(theirs.path, theirs.body)).toEqual(problem(404, 'store_not_found'));
    expect(await north.put(mine.path, { ...mine.body, imei: theirs.body.imei })).toEqual(
      problem(409, 'device_in_use'),
    );
    expect(registered).toEqual([{ imei: theirs.body.imei, tenantId: 'south' }]);
  });

  const offer = { id: 'a', coins: 1, priceFen: 1 };
  it.each([
    [{ appId: 'wx-south' }, 404, 'app_not_found', 'Register it'],
    [{ storeId: 'nowhere' }, 404, 'store_not_found', 'no store'],
    [{ kind: 'kiosk' }, 400, 'invalid_request', 'kind must be arcade or printer'],
    [{ kind: 'printer' }, 400, 'invalid_request', 'imei is not a known field'],
    [{ sidePriceFen: 20 }, 400, 'invalid_request', 'sidePriceFen is not a known field'],
    [{ imei: 860_000_000_000_000 }, 400, 'invalid_request', 'imei must be text'],
    [{ imei: '8.6E+14' }, 400, 'invalid_machine', '15 digits'],
    [{ name: 'a\nb' }, 400, 'invalid_name', 'one line'],
    [{ offers: [[offer]] }, 400, 'invalid_request', '0 to 20 objects'],
    [{ offers: [offer, offer] }, 400, 'invalid_offers', 'same id'],
    [{ offers: [{ ...offer, priceFen: 0.5 }] }, 400, 'invalid_request', 'offers.0.priceFen'],
  ])('is refused with %j, and leaves no board', async (changes, status, code, cause) => {
    const { path, body } = arcade();
    expect(await office.north.put(path, { ...body, ...changes })).toEqual(
      problem(status, code, cause),
    );
    expect(registered).toEqual([]);
    expect(await resolve(body.imei)).toMatchObject(NO_MACHINE);
  });

  it.each([
    [Refusal.conflict('imei_taken', 'Not yours.'), 409, 'Not yours.'],
    [Refusal.unavailable('bridge_unavailable', 'Away.'), 503, 'Away. Send the request again'],
  ])('is not made if its board is refused: %j', async (refusal, status, cause) => {
    const { path, body } = arcade();
    await office.bed.answer(Boards.registerBoard, () => refusal);
    expect(await office.north.put(path, body)).toEqual(problem(status, refusal.code, cause));
    expect(await resolve(body.imei)).toMatchObject(NO_MACHINE);
  });

  it('is finished by a repeat if the catalog stops after the board is registered', async () => {
    const { id, path, body } = arcade();
    await playBoards(() => catalogService.stop());
    expect(await office.north.put(path, body)).toEqual(problem(503, 'outcome_unknown', 'again'));

    await playBoards();
    catalogService = await office.bed.start(catalog);
    const { code } = (await office.north.put(path, body)).body;
    expect(await resolve(code)).toMatchObject({ machine: { id } });
    expect(await office.north.auditOf(id)).toMatchObject([
      { outcome: 'succeeded' },
      { outcome: 'unknown' },
    ]);
  });
});

import { inspect } from 'node:util';
import { Catalog, Payments, Refusal, toTimestamp, WeChatKeyKind } from '#libs/contracts';
import { Log } from '#libs/runtime';
import { type Office, openOffice, problem } from './office.js';

const EXPIRY = new Date('2030-01-01T00:00:00Z');
const MERCHANTS = [
  ['13', 'north'],
  ['12', 'south'],
  ['11', 'north'],
  ['14', 'north'],
].map(([mchId, tenantId]) => ({
  mchId,
  tenantId,
  merchantSerial: 'AA',
  appIds: ['wx1'],
  wechatKeys: [
    { id: 'C1', kind: WeChatKeyKind.CERTIFICATE, expiresAt: toTimestamp(EXPIRY) },
    { id: 'PUB_KEY_ID_1', kind: WeChatKeyKind.PUBLIC_KEY },
  ],
}));

const NAMES = { tenantId: 'north', appId: 'wx1', merchantSerial: 'BB' };
const KEYS = { appSecret: 'hush1', apiV3Key: 'hush2', merchantPrivateKeyPem: 'hush3\nhush4\n' };
const BODY = { ...NAMES, ...KEYS, reason: 'New keys' };

let office: Office;
let stored: object[];

beforeAll(async () => {
  office = await openOffice();
  await office.bed.answer(Catalog.getTenant, ({ tenantId }) =>
    tenantId === 'nobody' ? Refusal.notFound('tenant_not_found', 'None.') : { name: tenantId },
  );
  await office.bed.answer(Payments.listMerchants, ({ tenantId }) => ({
    merchants: MERCHANTS.filter((each) => (tenantId ?? each.tenantId) === each.tenantId),
  }));
});
beforeEach(() => {
  stored = [];
  return office.bed.answer(Payments.registerMerchant, (request) => {
    stored.push(request);
    return {};
  });
});
afterAll(() => office.bed.close());

it("pages a tenant's own merchants", async () => {
  const ids = async (client) =>
    (await client.pages('merchants?limit=2')).map((page) => page.map(({ mchId }) => mchId));
  expect(await ids(office.north)).toEqual([['11', '13'], ['14']]);
  expect((await ids(office.platform)).flat()).toEqual(['11', '12', '13', '14']);
  expect((await office.south.get('merchants')).body.items).toEqual([
    {
      ...MERCHANTS[1],
      wechatKeys: [
        { id: 'C1', kind: 'certificate', expiresAt: EXPIRY.toISOString() },
        { id: 'PUB_KEY_ID_1', kind: 'public_key', expiresAt: null },
      ],
    },
  ]);
});

it('hands over the keys only once they are confirmed, and only those keys', async () => {
  const publicKey = { wechatKeyId: 'PUB_KEY_ID_2', wechatPublicKeyPem: 'pem' };
  const body = await office.north.prepare('merchants/11', { ...BODY, ...publicKey }, 'PUT');
  expect(await office.north.put('merchants/11', { ...body, apiV3Key: 'other' })).toEqual(
    problem(409, 'confirmation_mismatch'),
  );
  expect(stored).toEqual([]);

  const after = { mchId: '11', ...NAMES, wechatKeyId: 'PUB_KEY_ID_2' };
  expect((await office.north.put('merchants/11', body)).body).toEqual(after);
  expect(stored).toMatchObject([{ ...after, ...KEYS, ...publicKey }]);
  expect(await office.north.auditOf('11')).toMatchObject([
    { action: 'merchant.register', reason: 'New keys', before: { merchantSerial: 'AA' }, after },
  ]);
});

it('gives no confirmation for another tenant, or for one that does not exist', async () => {
  const foreign = await office.south.put('merchants/20', BODY);
  expect(foreign).toEqual(problem(404, 'tenant_not_found'));
  expect(await office.platform.put('merchants/20', { ...BODY, tenantId: 'nobody' })).toEqual(
    foreign,
  );
});

it('keeps secrets out of replies, the audit log and the log, however a request ends', async () => {
  const { bed, north, service } = office;
  const log = service.app.get(Log);
  const spies = (['debug', 'info', 'warn', 'error'] as const).map((at) => jest.spyOn(log, at));
  const register = () => north.confirm('merchants/21', BODY, 'PUT');

  const replies = [
    await north.put('merchants/21', BODY),
    await north.put('merchants/21', { ...BODY, apiV3Key: 'hush'.repeat(9) }),
    await register(),
  ];
  await bed.answer(Payments.registerMerchant, () => Refusal.invalid('invalid_merchant', 'Wrong.'));
  replies.push(await register());
  await bed.silence(Payments.registerMerchant);
  replies.push(await register());

  const entries = await north.auditOf('21');
  const logged = spies.flatMap((spy) => spy.mock.calls);
  expect(replies.map(({ status }) => status)).toEqual([428, 400, 200, 400, 503]);
  expect(entries.map(({ outcome }) => outcome)).toEqual(['unknown', 'refused', 'succeeded']);
  expect(logged).not.toEqual([]);
  expect(inspect([replies, entries, logged], { depth: null })).not.toContain('hush');
});

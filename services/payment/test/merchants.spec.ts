import { createPublicKey, generateKeyPairSync, randomUUID } from 'node:crypto';
import { Payments, Refusal, type RegisterMerchantRequest } from '#libs/contracts';
import { APP_ID, Fixture, MCH_ID } from './fixture.js';
import { jsonReply, unreachable } from './wire.js';

const f = new Fixture();

function register(changes: Partial<RegisterMerchantRequest> = {}) {
  const request = { ...f.credentials, tenantId: f.tenantId, ...changes };
  return f.bed.bus.call(Payments.registerMerchant, request);
}

function identify(code: string, appId?: string) {
  return f.bed.bus.call(Payments.identifyCustomer, { code, appId });
}

function stored() {
  return f.service.database.query('SELECT * FROM merchant JOIN app USING (mch_id) ORDER BY app_id');
}

describe('starting', () => {
  it.each(['WECHAT_PAY_URL', 'WECHAT_API_URL', 'PUBLIC_URL', 'SECRETS_KEY'])(
    'needs %s',
    async (name) => {
      await expect(f.start({ [name]: '' })).rejects.toThrow(name);
    },
  );

  it('refuses a PUBLIC_URL that WeChat would refuse', async () => {
    await expect(f.start({ PUBLIC_URL: 'http://127.0.0.1/?a=b' })).rejects.toThrow('no query');
  });
});

describe('registering a merchant', () => {
  it('keeps no secret readable in the database', async () => {
    const values = (await stored()).flatMap((row) => Object.values(row as object).map(String));
    const { apiV3Key, appSecret, merchantPrivateKeyPem } = f.credentials;

    expect(values).toContain(MCH_ID);
    for (const secret of [apiV3Key, appSecret, merchantPrivateKeyPem.split('\n')[3]]) {
      expect(values.join()).not.toContain(secret);
    }
  });

  const ecKey = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
  it.each([
    ['APIv3 key', { apiV3Key: 'too short' }],
    ['APIv3 key', { apiV3Key: '印'.repeat(32) }],
    ['private key', { merchantPrivateKeyPem: 'not a key' }],
    ['private key', { merchantPrivateKeyPem: `${ecKey.export({ type: 'pkcs8', format: 'pem' })}` }],
    ['public key', { wechatPublicKeyPem: '' }],
    ['key id', { wechatKeyId: 'key\r\nHost: elsewhere' }],
    ['key id', { wechatKeyId: 'AB12', merchantSerial: 'ab12' }],
    ['merchant id', { mchId: '19/..' }],
    ['app secret', { appSecret: '' }],
  ])('names a bad %s and changes nothing (%#)', async (what, changes) => {
    const before = await stored();
    expect(await register(changes)).toMatchObject({
      kind: 'invalid',
      message: expect.stringContaining(what),
    });
    expect(await stored()).toEqual(before);
  });

  it("refuses the merchant's own public key in place of WeChat's", async () => {
    const own = createPublicKey(f.credentials.merchantPrivateKeyPem);
    const wechatPublicKeyPem = own.export({ type: 'spki', format: 'pem' }).toString();
    expect(await register({ wechatPublicKeyPem })).toMatchObject({ code: 'invalid_merchant' });
  });

  it('keeps an app and a merchant with their tenant', async () => {
    const before = await stored();
    const tenantId = randomUUID();

    expect(await register({ tenantId, mchId: '77' })).toMatchObject({ code: 'app_taken' });
    expect(await register({ tenantId, appId: 'wx77' })).toMatchObject({ code: 'merchant_taken' });
    expect(await stored()).toEqual(before);
  });

  it('uses replaced keys at once', async () => {
    await f.payable();
    await register({ merchantSerial: 'ABCDEF' });
    expect(await f.prepay(f.order())).toMatchObject({
      message: expect.stringContaining('SIGN_ERROR'),
    });

    await register();
    expect(await f.prepay(f.order())).not.toBeInstanceOf(Refusal);
  });
});

describe('identifying a customer', () => {
  it('uses the named app, or else the first, even after that was registered again', async () => {
    await register({ ...(await f.wechat.putMerchant('2', 'wx0')), tenantId: randomUUID() });
    await register();

    expect(await identify('user:mei')).toMatchObject({ customer: f.customer });
    expect(await identify('user:mei', 'wx0')).toMatchObject({ customer: { appId: 'wx0' } });
  });

  it('sends the code as text', async () => {
    const { customer } = await f.bed.bus.demand(Payments.identifyCustomer, { code: 'user:mei&a' });
    expect(customer?.openId).not.toBe(f.customer.openId);
  });

  it.each(['nonsense', '', 'user:'.padEnd(300, 'x')])('refuses bad code %#', async (code) => {
    expect(await identify(code)).toMatchObject({ kind: 'unauthenticated' });
  });

  it.each(['wx-unknown', '', '\0'])('refuses the app %j', async (appId) => {
    expect(await identify('user:mei', appId)).toMatchObject({
      kind: 'invalid',
      code: 'unknown_app',
    });
  });

  it.each([
    ['unauthenticated', jsonReply(200, { errcode: 40163 })],
    ['forbidden', jsonReply(200, { errcode: 40226 })],
    ['too_many', jsonReply(200, { errcode: 45011 })],
    ['unavailable', jsonReply(200, { errcode: -1 })],
    ['unavailable', jsonReply(502, {})],
    ['unavailable', unreachable],
  ])("turns WeChat's failure into %s (%#)", async (kind, fault) => {
    f.wire.spoil('login', 'unlucky', fault, 1);
    expect(await identify('user:unlucky')).toMatchObject({ kind });
    expect(await f.alerts(APP_ID)).toEqual([]);
  });

  it('tells staff once about a wrong app secret, and does not blame the customer', async () => {
    await register({ ...(await f.wechat.putMerchant(MCH_ID, 'wx3')), appSecret: 'wrong' });

    expect(await identify('user:a', 'wx3')).toMatchObject({ kind: 'unavailable' });
    expect(await identify('user:b', 'wx3')).toMatchObject({ kind: 'unavailable' });
    expect(await f.alerts('wx3')).toMatchObject([{ kind: 'login_refused' }]);
  });
});

import { createPrivateKey, createPublicKey, generateKeyPairSync, randomUUID } from 'node:crypto';
import { Payments, Refusal } from '#libs/contracts';
import { ALWAYS, APP_ID, Fixture, MCH_ID, NEVER_MS } from './fixture.js';

const f = new Fixture({ WECHAT_POLL_MIN_MS: NEVER_MS });

const stored = () =>
  f.service.database.query(
    'SELECT * FROM merchant JOIN app USING (mch_id) JOIN wechat_key USING (mch_id) ORDER BY app_id, key_id',
  );

async function expectRefusal(
  code: string,
  words: string,
  ...request: Parameters<typeof f.register>
) {
  const before = await stored();
  expect(await f.register(...request)).toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
  expect(await stored()).toEqual(before);
}

const pkcs8 = { type: 'pkcs8', format: 'pem' } as const;
const spki = { type: 'spki', format: 'pem' } as const;
const stranger = generateKeyPairSync('rsa', { modulusLength: 2048 });
const privatePem = String(stranger.privateKey.export(pkcs8));
const publicPem = String(stranger.publicKey.export(spki));
const lockedPem = (type: 'pkcs1' | 'pkcs8') =>
  String(stranger.privateKey.export({ ...pkcs8, type, cipher: 'aes-256-cbc', passphrase: 'x' }));
const ecPem = String(generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export(pkcs8));

describe('keys as people paste them', () => {
  it.each<[string, (pem: string) => string]>([
    ['CRLF and blanks around', (pem) => `\ufeff \r\n${pem.replaceAll('\n', '\r\n')}\t `],
    ['indented lines', (pem) => pem.replace(/^/gm, '    ')],
    ['one line', (pem) => pem.replaceAll('\n', ' ')],
    ['a JSON string', (pem) => JSON.stringify(pem)],
    [
      'PKCS#1',
      (pem) =>
        String(
          (pem.includes('PRIVATE') ? createPrivateKey : createPublicKey)(pem).export({
            ...pkcs8,
            type: 'pkcs1',
          }),
        ),
    ],
  ])('work with %s', async (_, paste) => {
    const { credentials: c } = f;
    const answer = await f.register({
      mchId: ` ${c.mchId}\n`,
      apiV3Key: `${c.apiV3Key}\r\n`,
      appSecret: ` ${c.appSecret}`,
      merchantSerial: `serial=${c.merchantSerial.toLowerCase().replace(/..\B/g, '$&:')}\n`,
      merchantPrivateKeyPem: paste(c.merchantPrivateKeyPem),
      wechatKeyId: `${c.wechatKeyId} `,
      wechatPublicKeyPem: paste(c.wechatPublicKeyPem!),
    });
    expect(answer).not.toBeInstanceOf(Refusal);
    await f.expectAnswer((await f.paid()).orderNo, 'succeeded');
  });

  it.each([
    ['APIv3 key', { apiV3Key: 'too short' }],
    ['APIv3 key', { apiV3Key: '印'.repeat(32) }],
    ['private key lacks its BEGIN', { merchantPrivateKeyPem: 'not a key' }],
    ['private key is not RSA-2048', { merchantPrivateKeyPem: ecPem }],
    ['private key is a public key', { merchantPrivateKeyPem: publicPem }],
    ['password', { merchantPrivateKeyPem: lockedPem('pkcs1') }],
    ['password', { merchantPrivateKeyPem: lockedPem('pkcs8') }],
    ['damaged', { merchantPrivateKeyPem: privatePem.replace(/\n.*\n/, '\n') }],
    ['over 16384', { merchantPrivateKeyPem: privatePem.repeat(20) }],
    ['public key is a private key', { wechatPublicKeyPem: privatePem }],
    ['public key lacks', { wechatPublicKeyPem: undefined }],
    ["merchant's own", { merchantPrivateKeyPem: privatePem, wechatPublicKeyPem: publicPem }],
    ['key id', { wechatKeyId: undefined }],
    ['key id', { wechatKeyId: 'key\r\nHost: elsewhere' }],
    ['platform certificates', { wechatKeyId: 'AB12' }],
    ['merchant id', { mchId: '19/..' }],
    ['app secret', { appSecret: '' }],
  ])('are refused with "%s" (%#)', (words, changes) =>
    expectRefusal('invalid_merchant', words, changes),
  );

  it('are refused if a certificate stands in for a key', async () => {
    const { mchId } = await f.openAccount('certificate');
    const { certificatePem: pem } = await f.wechat.rotateCertificate(mchId);
    await expectRefusal('invalid_merchant', 'is a certificate. Give all of apiclient_key.pem', {
      merchantPrivateKeyPem: pem,
    });
    await expectRefusal('invalid_merchant', 'is a certificate. Give all of pub_key.pem', {
      wechatPublicKeyPem: pem,
    });
  });
});

describe('keys that WeChat does not accept', () => {
  it.each([
    ['wrong_merchant_key', 'private key', { merchantPrivateKeyPem: privatePem }],
    ['wrong_merchant_key', 'serial', { merchantSerial: 'ABCDEF' }],
    ['wrong_merchant_key', 'merchant id', { mchId: '77' }],
    ['wrong_wechat_key', 'public key', { wechatPublicKeyPem: publicPem }],
    ['wrong_wechat_key', 'its id', { wechatKeyId: 'PUB_KEY_ID_1' }],
    ['wechat_key_needed', 'public key', { wechatKeyId: undefined, wechatPublicKeyPem: undefined }],
    ['wrong_app_id', 'app id', { appId: 'wx77' }],
    ['wrong_app_secret', 'app secret', { appSecret: 'wrong' }],
  ])('are refused as %s, naming the %s, and the old ones stay', (code, words, changes) =>
    expectRefusal(code, words, changes),
  );

  it('include a wrong APIv3 key or an unused public key, where there are certificates', async () => {
    const { credentials } = await f.openAccount('certificate');
    await expectRefusal('wrong_api_v3_key', 'APIv3', { apiV3Key: 'x'.repeat(32) }, credentials);
    const unused = { wechatKeyId: 'PUB_KEY_ID_1', wechatPublicKeyPem: publicPem };
    await expectRefusal('wrong_wechat_key', 'does not sign with', unused, credentials);

    await f.wechat.addFault({ on: 'certificates', effect: 'corrupt' });
    await expectRefusal('wechat_refused', 'signature', {}, credentials);
  });

  it('are told apart from a WeChat that probes or cannot be reached', async () => {
    await f.wechat.addFault({ on: 'certificates', effect: 'probe', times: 2 });
    expect(await f.register()).not.toBeInstanceOf(Refusal);

    await f.wechat.addFault({ on: 'certificates', effect: 'lose_request', times: ALWAYS });
    await expectRefusal('wechat_unavailable', 'cannot be reached');
  });
});

it('keeps an app and a merchant with their tenant', async () => {
  const tenantId = randomUUID();
  await expectRefusal('app_taken', APP_ID, { tenantId, mchId: '77' });
  await expectRefusal('merchant_taken', MCH_ID, { tenantId, appId: 'wx77' });
});

it("lists a tenant's merchants, and no secret", async () => {
  const list = (tenantId?: string) => f.bed.bus.demand(Payments.listMerchants, { tenantId });
  const { merchantSerial, wechatKeyId: id } = f.credentials;

  expect(await list(f.tenantId)).toMatchObject({
    merchants: [{ mchId: MCH_ID, merchantSerial, appIds: [APP_ID], wechatKeys: [{ id }] }],
  });
  expect(await list()).toEqual(await list(f.tenantId));
  for (const other of ['another', '\0']) expect((await list(other)).merchants).toEqual([]);
});

it('takes a notification that was sealed before the APIv3 key was replaced', async () => {
  const { orderNo } = await f.payable();
  const notice = f.paidNotice(orderNo);
  for (let n = 0; n < 2; n++) await f.register({ apiV3Key: 'n'.repeat(32) });

  expect(await f.notify(notice)).toEqual({ status: 204 });
  await f.expectAnswer(orderNo, 'succeeded');
  await f.register();
});

it('finishes and refunds an order at its own merchant after the app has moved to another', async () => {
  const { order, orderNo, payPackage } = await f.payable();
  await f.register({}, await f.wechat.putMerchant('5', APP_ID));
  const later = await f.payable();

  expect((await f.payable(order)).payPackage).toBe(payPackage);
  await f.wechat.pay(payPackage);
  await f.refund(orderNo);
  await f.expectRefunded(orderNo, [300]);
  expect(await f.received('prepay', '5')).toMatchObject([{ subject: later.orderNo }]);
});

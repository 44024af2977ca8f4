import { X509Certificate } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Aes } from 'wechatpay-axios-plugin';
import { isSigned, openShop } from './shop.js';
import { useShop } from './test-sandbox.js';

const b = useShop();
const setMode = (keyMode) =>
  b.control.putMerchant(b.shop.credentials.mchId, b.shop.credentials.appId, { keyMode });

async function download(headers = {}) {
  const response = await b.shop.fetch('/v3/certificates', headers);
  const reply = { headers: Object.fromEntries(response.headers), body: await response.text() };
  const listed = JSON.parse(reply.body).data.map((entry) => {
    const { ciphertext, nonce, associated_data } = entry.encrypt_certificate;
    const pem = Aes.AesGcm.decrypt(ciphertext, b.shop.credentials.apiV3Key, nonce, associated_data);
    return { ...entry, pem };
  });
  return { reply, listed, newest: listed.at(-1) };
}

async function notification() {
  await b.control.pay(pkg);
  return b.shop.inbox.received.at(-1);
}

function expectSigned(message, serial, pem) {
  expect(message.headers['wechatpay-serial']).toBe(serial);
  expect(isSigned(message, pem)).toBe(true);
}

let pkg;
beforeEach(async () => {
  await setMode('public_key');
  ({ pkg } = await b.shop.place());
});

it('has no certificates for a new merchant', async () => {
  const { inbox, get, credentials } = await openShop(b.sandbox.url, '77', 'wx77');
  inbox.close();
  expect(await get('v3/certificates')).toMatchObject({ http: 404, code: 'RESOURCE_NOT_EXISTS' });
  await expect(b.control.rotateCertificate(credentials.mchId)).rejects.toMatchObject({
    code: 'no_certificates',
  });
  await expect(b.control.rotateCertificate('404')).rejects.toMatchObject({
    code: 'merchant_not_found',
  });
});

it('signs everything by a real certificate for a merchant without the public key', async () => {
  const credentials = await setMode('certificate');
  expect(Object.keys(credentials).filter((name) => name.startsWith('wechat'))).toEqual([]);
  expect(await setMode(undefined)).toEqual(credentials);

  const { reply, newest } = await download({ 'Wechatpay-Serial': b.shop.credentials.wechatKeyId });
  const certificate = new X509Certificate(newest.pem);
  expect(certificate.serialNumber).toBe(newest.serial_no);
  expect(Date.parse(certificate.validFrom)).toBe(Date.parse(newest.effective_time));
  expect(Date.parse(certificate.validTo)).toBe(Date.parse(newest.expire_time));
  expectSigned(reply, newest.serial_no, newest.pem);
  expectSigned(await notification(), newest.serial_no, newest.pem);
});

it('signs by a new certificate and still lists the old, across a restart', async () => {
  await setMode('certificate');
  const before = await download();
  const { serial, certificatePem } = await b.control.rotateCertificate(b.shop.credentials.mchId);
  await b.sandbox.restart();
  const { reply, listed } = await download();
  expect(listed.map(({ pem }) => pem)).toEqual([
    ...before.listed.map(({ pem }) => pem),
    certificatePem,
  ]);
  expectSigned(reply, serial, certificatePem);
  expect(isSigned(reply, before.newest.pem)).toBe(false);
  expectSigned(await notification(), serial, certificatePem);
});

it('follows Wechatpay-Serial while migrating, and notifies by public key', async () => {
  const { wechatKeyId, wechatPublicKeyPem } = await setMode('migrating');
  const { reply, newest } = await download();
  expectSigned(reply, newest.serial_no, newest.pem);
  const asked = await download({ 'Wechatpay-Serial': wechatKeyId });
  expectSigned(asked.reply, wechatKeyId, wechatPublicKeyPem);
  expectSigned(await notification(), wechatKeyId, wechatPublicKeyPem);
});

it('serves a merchant whose record has no key mode or controls', async () => {
  const dir = join(b.sandbox.dir, 'wechat', 'merchants');
  for (const file of readdirSync(dir).map((name) => join(dir, name))) {
    const absent = { keyMode: undefined, certificates: undefined, controls: undefined };
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...absent }));
  }
  await b.sandbox.restart();
  const { no } = await b.sell();
  expect((await b.shop.refund(no, 1)).status).toBe('PROCESSING');
});

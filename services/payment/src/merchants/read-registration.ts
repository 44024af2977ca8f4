import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import { CHOSEN_ID, type Fields, Refusal, type RegisterMerchantRequest } from '#libs/contracts';
import type { MerchantKeys } from '../wechat/pay-client.js';
import type { SigningKey } from '../wechat/signature.js';
import { APP_ID, invalidMerchant, MCH_ID } from './merchant.rules.js';

const RSA_BITS = 2048;
const MAX_PEM_LENGTH = 16_384;

export interface Registration {
  readonly tenantId: string;
  readonly appId: string;
  readonly appSecret: string;
  /** Its `wechatKeys` are WeChat's public key, or none. */
  readonly keys: MerchantKeys;
}

/** Takes keys as people paste them. A refusal never repeats a value, which may be a secret. */
export function readRegistration(request: Fields<RegisterMerchantRequest>): Registration | Refusal {
  const { tenantId } = request;
  const mchId = request.mchId.trim();
  const apiV3Key = request.apiV3Key.trim();
  const appId = request.appId.trim();
  const appSecret = request.appSecret.trim();
  // OpenSSL prints a serial as `serial=5A0F…` or as `5a:0f:…`.
  const serial = request.merchantSerial.toUpperCase().replace(/SERIAL=|[\s:]/g, '');

  const formats: [value: string, format: RegExp, demand: string][] = [
    [tenantId, CHOSEN_ID, 'The tenant id must be 1 to 64 letters, digits, _ and -.'],
    [mchId, MCH_ID, 'The merchant id must be 1 to 32 digits.'],
    [apiV3Key, /^[!-~]{32}$/, 'The APIv3 key must be exactly 32 ASCII characters, without spaces.'],
    [serial, /^[\dA-F]{1,64}$/, "The merchant certificate's serial must be hexadecimal."],
    [appId, APP_ID, 'The app id must be 1 to 32 letters, digits, _ and -.'],
    [appSecret, /^\w{1,128}$/, 'The app secret must be 1 to 128 letters and digits.'],
  ];
  const fault = formats.find(([value, format]) => !format.test(value));
  if (fault) return invalidMerchant(fault[2]);

  const privateKey = readKey(PRIVATE_KEY, request.merchantPrivateKeyPem);
  if (privateKey instanceof Refusal) return privateKey;
  const wechatKeys = readWeChatKeys(request, privateKey);
  if (wechatKeys instanceof Refusal) return wechatKeys;

  const privateKeyPem = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const keys = { mchId, serial, privateKeyPem, apiV3Keys: [apiV3Key] as const, wechatKeys };
  return { tenantId, appId, appSecret, keys };
}

function readWeChatKeys(
  { wechatKeyId = '', wechatPublicKeyPem: pem = '' }: Fields<RegisterMerchantRequest>,
  privateKey: KeyObject,
): SigningKey[] | Refusal {
  const id = wechatKeyId.trim().toUpperCase();
  if (id === '' && pem.trim() === '') return [];
  if (!/^PUB_KEY_ID_\d{1,64}$/.test(id)) {
    return invalidMerchant(
      "WeChat's key id must be PUB_KEY_ID_ and digits. For platform certificates, give neither it nor the public key.",
    );
  }
  const publicKey = readKey(PUBLIC_KEY, pem);
  if (publicKey instanceof Refusal) return publicKey;
  if (publicKey.equals(createPublicKey(privateKey))) {
    return invalidMerchant("WeChat's public key must not be the merchant's own.");
  }
  return [{ id, kind: 'public_key', publicKey, expiresAt: null }];
}

interface Wanted {
  readonly name: string;
  /** As WeChat's tools call it. */
  readonly file: string;
  readonly label: string;
  readonly parse: (pem: string) => KeyObject;
}

const PRIVATE_KEY: Wanted = {
  name: "The merchant's private key",
  file: 'apiclient_key.pem',
  label: 'PRIVATE KEY',
  parse: createPrivateKey,
};

const PUBLIC_KEY: Wanted = {
  name: "WeChat's public key",
  file: 'pub_key.pem',
  label: 'PUBLIC KEY',
  parse: createPublicKey,
};

function readKey({ name, file, label: wanted, parse }: Wanted, text: string): KeyObject | Refusal {
  const refuse = (mistake: string): Refusal =>
    invalidMerchant(`${name} ${mistake}. Give all of ${file}.`);
  if (text.length > MAX_PEM_LENGTH) return refuse(`is over ${MAX_PEM_LENGTH} characters`);

  const blocks = [...text.matchAll(/-----BEGIN ([A-Z ]{1,32})-----(.*?)-----END \1-----/gs)];
  const block = blocks.find(([, label]) => label?.endsWith(wanted)) ?? blocks.at(0);
  if (!block) return refuse('lacks its BEGIN or END line');
  const [whole, label = '', body = ''] = block;
  if (/ENCRYPTED\s/.test(whole)) return refuse('is protected by a password');
  if (!label.endsWith(wanted)) return refuse(`is a ${label.toLowerCase()}`);

  // A form field joins the lines, and a JSON or .env file spells their ends as \n.
  const base64 = body.replace(/\\[rn]|\s/g, '');
  try {
    const key = parse(`-----BEGIN ${label}-----\n${base64}\n-----END ${label}-----\n`);
    const bits = key.asymmetricKeyDetails?.modulusLength;
    return key.asymmetricKeyType === 'rsa' && bits === RSA_BITS ? key : refuse('is not RSA-2048');
  } catch {
    return refuse('is damaged or cut short');
  }
}

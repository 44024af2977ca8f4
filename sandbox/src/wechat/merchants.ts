import { createPrivateKey, createPublicKey, generateKeyPair, type KeyObject } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { RecordStore } from '../record-store.js';
import { randomDigits, randomHex } from './formats.js';

/** What an operator copies out of WeChat's two consoles. */
export interface MerchantCredentials {
  mchId: string;
  apiV3Key: string;
  merchantSerial: string;
  merchantPrivateKeyPem: string;
  wechatKeyId: string;
  wechatPublicKeyPem: string;
  appId: string;
  appSecret: string;
}

export interface Merchant extends Omit<MerchantCredentials, 'appId' | 'appSecret'> {
  wechatPrivateKeyPem: string;
  appIds: string[];
}

interface App {
  appId: string;
  appSecret: string;
}

interface Keys {
  merchantPublicKey: KeyObject;
  wechatPrivateKey: KeyObject;
}

export class Merchants {
  private readonly merchants: RecordStore<Merchant>;
  private readonly apps: RecordStore<App>;
  // Parsing a PEM costs more than signing with it.
  private readonly parsedKeys = new WeakMap<Merchant, Keys>();

  constructor(dir: string) {
    this.merchants = new RecordStore(join(dir, 'merchants'), (merchant) => merchant.mchId);
    this.apps = new RecordStore(join(dir, 'apps'), (app) => app.appId);
  }

  find(mchId: string): Merchant | undefined {
    return this.merchants.get(mchId);
  }

  findApp(appId: string): App | undefined {
    return this.apps.get(appId);
  }

  /** Opens the account and the app if they are new, and binds the app to the account. */
  async enrol(mchId: string, appId: string): Promise<MerchantCredentials> {
    const candidate = this.find(mchId) ?? (await newMerchant(mchId));
    // Another request may have opened the account while the keys were being made.
    const merchant = this.find(mchId) ?? candidate;
    const app = this.findApp(appId) ?? this.apps.put({ appId, appSecret: randomHex(32) });
    this.merchants.put({ ...merchant, appIds: [...new Set([...merchant.appIds, appId])] });
    return {
      mchId,
      apiV3Key: merchant.apiV3Key,
      merchantSerial: merchant.merchantSerial,
      merchantPrivateKeyPem: merchant.merchantPrivateKeyPem,
      wechatKeyId: merchant.wechatKeyId,
      wechatPublicKeyPem: merchant.wechatPublicKeyPem,
      ...app,
    };
  }

  keysOf(merchant: Merchant): Keys {
    const keys = this.parsedKeys.get(merchant) ?? {
      merchantPublicKey: createPublicKey(merchant.merchantPrivateKeyPem),
      wechatPrivateKey: createPrivateKey(merchant.wechatPrivateKeyPem),
    };
    this.parsedKeys.set(merchant, keys);
    return keys;
  }
}

async function newMerchant(mchId: string): Promise<Merchant> {
  const [merchant, wechat] = await Promise.all([newKeyPair(), newKeyPair()]);
  return {
    mchId,
    apiV3Key: randomHex(32),
    merchantSerial: randomHex(40).toUpperCase(),
    merchantPrivateKeyPem: merchant.privateKey,
    wechatKeyId: `PUB_KEY_ID_${randomDigits(34)}`,
    wechatPublicKeyPem: wechat.publicKey,
    wechatPrivateKeyPem: wechat.privateKey,
    appIds: [],
  };
}

function newKeyPair(): Promise<{ publicKey: string; privateKey: string }> {
  return promisify(generateKeyPair)('rsa', {
    modulusLength: 2048,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
}

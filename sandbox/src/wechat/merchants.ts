import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';
import { join } from 'node:path';
import { SandboxProblem } from '../problem.js';
import { RecordStore } from '../record-store.js';
import { newPlatformCertificate, type PlatformCertificate } from './certificates.js';
import type { KeyMode, MerchantControls } from './control-requests.js';
import { randomDigits, randomHex } from './formats.js';
import { generateRsaKey, type NewRsaKey, privatePemOf } from './rsa-keys.js';

const MAX_LISTED_CERTIFICATES = 10;

/** What an operator copies out of WeChat's two consoles. */
export interface MerchantCredentials {
  mchId: string;
  apiV3Key: string;
  merchantSerial: string;
  merchantPrivateKeyPem: string;
  /** Like the key itself, absent for a merchant who has only platform certificates. */
  wechatKeyId?: string;
  wechatPublicKeyPem?: string;
  appId: string;
  appSecret: string;
}

export interface Merchant extends Required<Omit<MerchantCredentials, 'appId' | 'appSecret'>> {
  wechatPrivateKeyPem: string;
  appIds: string[];
  keyMode: KeyMode;
  /** Oldest first. The last one signs. */
  certificates: PlatformCertificate[];
  controls: MerchantControls;
}

export interface App {
  appId: string;
  appSecret: string;
}

const DEFAULTS: Pick<Merchant, 'keyMode' | 'certificates' | 'controls'> = {
  keyMode: 'public_key',
  certificates: [],
  controls: { refunds: 'succeed', refundNotifications: 1, shippingManaged: false },
};

export class Merchants {
  private readonly merchants: RecordStore<Merchant>;
  private readonly apps: RecordStore<App>;
  // Parsing a PEM costs more than signing with it.
  private readonly parsedKeys = new Map<string, KeyObject>();

  constructor(
    dir: string,
    private readonly newRsaKey: NewRsaKey = generateRsaKey,
  ) {
    this.merchants = new RecordStore(join(dir, 'merchants'), (merchant) => merchant.mchId);
    this.apps = new RecordStore(join(dir, 'apps'), (app) => app.appId);
    // A record may be older than some of its fields.
    const outdated = this.merchants.all().filter((merchant) => !Object.hasOwn(merchant, 'keyMode'));
    for (const merchant of outdated) this.merchants.put({ ...DEFAULTS, ...merchant });
  }

  find(mchId: string): Merchant | undefined {
    return this.merchants.get(mchId);
  }

  get(mchId: string): Merchant {
    const merchant = this.find(mchId);
    if (merchant) return merchant;
    throw new SandboxProblem(404, 'merchant_not_found', `No merchant has the id ${mchId}`);
  }

  findApp(appId: string): App | undefined {
    return this.apps.get(appId);
  }

  parseKey(privateKeyPem: string): KeyObject {
    const key = this.parsedKeys.get(privateKeyPem) ?? createPrivateKey(privateKeyPem);
    this.parsedKeys.set(privateKeyPem, key);
    return key;
  }

  ofApp(appId: string): Merchant[] {
    return this.merchants.all().filter(({ appIds }) => appIds.includes(appId));
  }

  /** Opens the account and the app if they are new, and binds the app to the account. */
  async enrol(mchId: string, appId: string, keyMode?: KeyMode): Promise<MerchantCredentials> {
    const candidate = this.find(mchId) ?? (await newMerchant(mchId, this.newRsaKey));
    const needsOne = keyMode && keyMode !== 'public_key' && candidate.certificates.length === 0;
    const issued = needsOne ? [await newPlatformCertificate(await this.newRsaKey())] : [];
    // Another request may have opened the account while the keys were being made.
    const known = this.find(mchId) ?? candidate;
    const app = this.findApp(appId) ?? this.apps.put({ appId, appSecret: randomHex(32) });
    const merchant = this.merchants.put({
      ...known,
      appIds: [...new Set([...known.appIds, appId])],
      keyMode: keyMode ?? known.keyMode,
      certificates: known.certificates.length > 0 ? known.certificates : issued,
    });
    const { apiV3Key, merchantSerial, merchantPrivateKeyPem, wechatKeyId, wechatPublicKeyPem } =
      merchant;
    return {
      mchId,
      apiV3Key,
      merchantSerial,
      merchantPrivateKeyPem,
      ...(merchant.keyMode !== 'certificate' && { wechatKeyId, wechatPublicKeyPem }),
      ...app,
    };
  }

  adjust(mchId: string, changes: Partial<MerchantControls>): Merchant {
    const merchant = this.get(mchId);
    return this.merchants.put({ ...merchant, controls: { ...merchant.controls, ...changes } });
  }

  async rotateCertificate(mchId: string): Promise<PlatformCertificate> {
    if (this.get(mchId).keyMode === 'public_key') {
      throw new SandboxProblem(409, 'no_certificates', "This merchant's keyMode is public_key");
    }
    const issued = await newPlatformCertificate(await this.newRsaKey());
    const merchant = this.get(mchId);
    const certificates = [...merchant.certificates, issued].slice(-MAX_LISTED_CERTIFICATES);
    this.merchants.put({ ...merchant, certificates });
    return issued;
  }
}

async function newMerchant(mchId: string, newRsaKey: NewRsaKey): Promise<Merchant> {
  const [merchant, wechat] = await Promise.all([newRsaKey(), newRsaKey()]);
  return {
    ...DEFAULTS,
    mchId,
    apiV3Key: randomHex(32),
    merchantSerial: randomHex(40).toUpperCase(),
    merchantPrivateKeyPem: privatePemOf(merchant),
    wechatKeyId: `PUB_KEY_ID_${randomDigits(34)}`,
    wechatPublicKeyPem: createPublicKey(wechat).export({ type: 'spki', format: 'pem' }).toString(),
    wechatPrivateKeyPem: privatePemOf(wechat),
    appIds: [],
  };
}

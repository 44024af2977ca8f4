import { createPrivateKey, createPublicKey, type KeyObject, randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import {
  type Answer,
  Payments,
  Refusal,
  type RegisterMerchantRequest,
  type RegisterMerchantResponse,
} from '#libs/contracts';
import { Database, OnCall, type Transaction } from '#libs/messaging';
import { SecretBox } from '#libs/runtime';
import { App, Merchant, ownerOf, WeChatKey } from './merchant.entity.js';
import { checkFormats, invalidMerchant } from './merchant.rules.js';

const RSA_BITS = 2048;

interface Pems {
  readonly privateKeyPem: string;
  readonly publicKeyPem: string;
}

@Controller()
export class RegisterMerchant {
  constructor(
    private readonly database: Database,
    private readonly box: SecretBox,
  ) {}

  @OnCall(Payments.registerMerchant)
  async handle(request: RegisterMerchantRequest): Promise<Answer<RegisterMerchantResponse>> {
    const pems = checkFormats(request) ?? readKeys(request);
    if (pems instanceof Refusal) return pems;

    return this.database.transaction(async (tx) => {
      // Registrations are rare, so they simply take turns. Readers are not held up.
      await tx.query('LOCK TABLE merchant IN SHARE ROW EXCLUSIVE MODE');
      const taken = await findOtherOwner(tx, request);
      if (taken) return taken;
      await this.store(tx, request, pems);
      return {};
    });
  }

  private async store(
    { manager }: Transaction,
    request: RegisterMerchantRequest,
    { privateKeyPem, publicKeyPem }: Pems,
  ): Promise<void> {
    const { tenantId, mchId, appId } = request;
    const merchant = {
      mchId,
      tenantId,
      serial: request.merchantSerial.toUpperCase(),
      sealedPrivateKey: this.box.seal(privateKeyPem, ownerOf.privateKey(mchId)),
      sealedApiV3Key: this.box.seal(request.apiV3Key, ownerOf.apiV3Key(mchId)),
      revision: randomUUID(),
    };
    await manager.upsert(Merchant, merchant, ['mchId']);

    await manager.delete(WeChatKey, { mchId });
    await manager.insert(WeChatKey, { mchId, keyId: request.wechatKeyId, publicKeyPem });

    const sealedSecret = this.box.seal(request.appSecret, ownerOf.appSecret(appId));
    await manager.upsert(App, { appId, tenantId, mchId, sealedSecret }, ['appId']);
  }
}

async function findOtherOwner(
  { manager }: Transaction,
  { tenantId, mchId, appId }: RegisterMerchantRequest,
): Promise<Refusal | undefined> {
  const merchant = await manager.findOneBy(Merchant, { mchId });
  if (merchant && merchant.tenantId !== tenantId) {
    return Refusal.conflict('merchant_taken', `Merchant ${mchId} belongs to another tenant.`);
  }
  const app = await manager.findOneBy(App, { appId });
  if (app && app.tenantId !== tenantId) {
    return Refusal.conflict('app_taken', `App ${appId} belongs to another tenant.`);
  }
  return undefined;
}

function readKeys(request: RegisterMerchantRequest): Pems | Refusal {
  const privateKey = readRsaKey(createPrivateKey, request.merchantPrivateKeyPem);
  if (!privateKey) {
    return invalidMerchant("The merchant's private key must be unencrypted RSA-2048 in PEM.");
  }
  const publicKey = readRsaKey(createPublicKey, request.wechatPublicKeyPem ?? '');
  if (!publicKey) return invalidMerchant("WeChat's public key must be RSA-2048 in PEM.");
  // An easy slip, after which no reply could be verified.
  if (publicKey.equals(createPublicKey(privateKey))) {
    return invalidMerchant("WeChat's public key must not be the merchant's own.");
  }
  return {
    privateKeyPem: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
    publicKeyPem: publicKey.export({ type: 'spki', format: 'pem' }).toString(),
  };
}

function readRsaKey(parse: (pem: string) => KeyObject, pem: string): KeyObject | undefined {
  try {
    const key = parse(pem);
    const bits = key.asymmetricKeyDetails?.modulusLength;
    return key.asymmetricKeyType === 'rsa' && bits === RSA_BITS ? key : undefined;
  } catch {
    return undefined;
  }
}

import { createPublicKey } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { SecretBox } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { type MerchantKeys, PayClient } from '../wechat/pay-client.js';
import { Merchant, ownerOf, WeChatKey } from './merchant.entity.js';
import { MCH_ID } from './merchant.rules.js';

/** A merchant with its keys unsealed. */
export interface Account {
  readonly tenantId: string;
  readonly revision: string;
  readonly keys: MerchantKeys;
  readonly client: PayClient;
}

@Injectable()
export class Accounts {
  /** Parsing a key costs more than signing with it. */
  readonly #opened = new Map<string, Account>();

  constructor(
    private readonly database: Database,
    private readonly box: SecretBox,
    private readonly settings: PaymentSettings,
  ) {}

  async find(mchId: string): Promise<Account | undefined> {
    if (!MCH_ID.test(mchId)) return undefined;
    const merchant = await this.database.manager.findOneBy(Merchant, { mchId });
    if (!merchant) return undefined;

    const known = this.#opened.get(mchId);
    if (known?.revision === merchant.revision) return known;
    const account = await this.open(merchant);
    this.#opened.set(mchId, account);
    return account;
  }

  async clientOf(mchId: string): Promise<PayClient> {
    const account = await this.find(mchId);
    if (!account) throw new Error(`Merchant ${mchId} is not registered`);
    return account.client;
  }

  private async open(merchant: Merchant): Promise<Account> {
    const { mchId, tenantId, serial, revision } = merchant;
    const stored = await this.database.manager.findBy(WeChatKey, { mchId });
    const keys = {
      mchId,
      serial,
      privateKeyPem: this.box.open(merchant.sealedPrivateKey, ownerOf.privateKey(mchId)),
      apiV3Key: this.box.open(merchant.sealedApiV3Key, ownerOf.apiV3Key(mchId)),
      wechatKeys: new Map(stored.map((key) => [key.keyId, createPublicKey(key.publicKeyPem)])),
    };
    const client = new PayClient(keys, this.settings.wechatPayUrl, this.settings.wechatTimeoutMs);
    return { tenantId, revision, keys, client };
  }
}

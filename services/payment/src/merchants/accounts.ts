import { createPublicKey } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { present, type Refusal } from '#libs/contracts';
import { Database } from '#libs/messaging';
import { SecretBox } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { type MerchantKeys, PayClient } from '../wechat/pay-client.js';
import { checkSignature, type Signed } from '../wechat/signature.js';
import { Certificates } from './certificates.js';
import { MerchantAlerts } from './merchant-alerts.js';
import { Merchant, ownerOf, WeChatKey } from './merchant.entity.js';
import { MCH_ID } from './merchant.rules.js';

const RECALL_MS = 1_000;

/** A merchant with its keys unsealed. */
export interface Account {
  readonly mchId: string;
  readonly tenantId: string;
  readonly revision: string;
  readonly client: PayClient;
}

interface Recent {
  readonly untilMs: number;
  readonly mchIds: Promise<ReadonlySet<string>>;
  readonly found: Map<string, Promise<Account | undefined>>;
}

@Injectable()
export class Accounts {
  /** Parsing a key costs more than signing with it. */
  readonly #opened = new Map<string, Account>();
  #recent?: Recent;

  constructor(
    private readonly database: Database,
    private readonly box: SecretBox,
    private readonly certificates: Certificates,
    private readonly alerts: MerchantAlerts,
    private readonly settings: PaymentSettings,
  ) {}

  async find(mchId: string): Promise<Account | undefined> {
    if (!MCH_ID.test(mchId)) return undefined;
    const known = this.#opened.get(mchId);
    if (known && (await this.isCurrent(known))) return known;

    const merchant = await this.database.manager.findOneBy(Merchant, { mchId });
    if (!merchant) return undefined;
    const account = await this.open(merchant);
    this.#opened.set(mchId, account);
    return account;
  }

  /**
   * Up to a second out of date. However often it is asked, and for whatever ids, each second costs
   * one query and one more for each registered merchant that is named.
   */
  async recall(mchId: string): Promise<Account | undefined> {
    const nowMs = performance.now();
    if (!this.#recent || this.#recent.untilMs <= nowMs) {
      this.#recent = { untilMs: nowMs + RECALL_MS, mchIds: this.readIds(), found: new Map() };
    }
    const { mchIds, found } = this.#recent;
    if (!(await mchIds).has(mchId)) return undefined;
    if (!found.has(mchId)) found.set(mchId, this.find(mchId));
    return found.get(mchId);
  }

  async clientOf(mchId: string): Promise<PayClient> {
    const account = await this.find(mchId);
    if (!account) throw new Error(`Merchant ${mchId} is not registered`);
    return account.client;
  }

  private async isCurrent({ mchId, revision }: Account): Promise<boolean> {
    const statement = 'SELECT FROM merchant WHERE mch_id = $1 AND revision = $2';
    return (await this.database.query(statement, [mchId, revision])).length > 0;
  }

  private async readIds(): Promise<Set<string>> {
    const merchants = await this.database.manager.find(Merchant, { select: { mchId: true } });
    return new Set(merchants.map(({ mchId }) => mchId));
  }

  private async open(merchant: Merchant): Promise<Account> {
    const { mchId, tenantId, serial, revision, sealedFormerApiV3Key: former } = merchant;
    const stored = await this.database.manager.findBy(WeChatKey, { mchId });
    const apiV3Key = (sealed: Buffer): string => this.box.open(sealed, ownerOf.apiV3Key(mchId));
    const keys: MerchantKeys = {
      mchId,
      serial,
      privateKeyPem: this.box.open(merchant.sealedPrivateKey, ownerOf.privateKey(mchId)),
      apiV3Keys: [apiV3Key(merchant.sealedApiV3Key), ...(former ? [apiV3Key(former)] : [])],
      wechatKeys: stored.map(({ keyId, kind, publicKeyPem, expiresAt }) => ({
        id: keyId,
        kind,
        publicKey: createPublicKey(publicKeyPem),
        expiresAt,
      })),
    };
    const client = new PayClient(keys, this.settings, {
      checkWithNewKeys: (signed) => this.checkAgain(mchId, signed),
      reportBadReply: (flaw) => {
        const message = `A reply from WeChat was refused. ${flaw.message} Check its public key and the clock.`;
        return this.alerts.raise({ kind: 'unverified_reply', subject: mchId, tenantId, message });
      },
    });
    return { mchId, tenantId, revision, client };
  }

  /** The unknown key may be a certificate that WeChat has just begun to use. */
  private async checkAgain(mchId: string, signed: Signed): Promise<Refusal | undefined> {
    const { tenantId, client } = present(await this.find(mchId));
    await this.certificates.refresh(tenantId, client);

    const flaw = checkSignature((await this.clientOf(mchId)).keys.wechatKeys, signed);
    if (flaw?.code === 'unknown_wechat_key') {
      const message = `A reply or a notification was refused. ${flaw.message}`;
      await this.alerts.raise({ kind: flaw.code, subject: mchId, tenantId, message });
    }
    return flaw;
  }
}

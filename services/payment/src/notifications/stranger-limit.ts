import { Injectable } from '@nestjs/common';
import { Refusal } from '#libs/contracts';
import { PaymentSettings } from '../config.js';
import { type Account, Accounts } from '../merchants/accounts.js';
import { checkSignature, type Signed } from '../wechat/signature.js';

const WINDOW_MS = 60_000;

/**
 * Only a signature tells WeChat from a stranger: behind a proxy they may share an address. So that
 * is checked first, from memory, and only a request that fails it is counted. Over the limit such a
 * request reaches neither the database nor WeChat.
 */
@Injectable()
export class StrangerLimit {
  private windowEndsMs = 0;
  private strangers = 0;

  constructor(
    private readonly accounts: Accounts,
    private readonly settings: PaymentSettings,
  ) {}

  /** The account in memory whose key verifies it, or nothing for a stranger within the limit. */
  async check(mchId: string, signed: Signed): Promise<Account | Refusal | undefined> {
    const account = await this.accounts.recall(mchId);
    if (account && !checkSignature(account.client.keys.wechatKeys, signed)) return account;

    const nowMs = performance.now();
    if (nowMs >= this.windowEndsMs) {
      this.windowEndsMs = nowMs + WINDOW_MS;
      this.strangers = 0;
    }
    const limit = this.settings.unverifiedPerMinute;
    if (++this.strangers <= limit) return undefined;
    const message = `It does not verify, and the limit for such requests is ${limit} a minute.`;
    return Refusal.tooMany('too_many_requests', message);
  }
}

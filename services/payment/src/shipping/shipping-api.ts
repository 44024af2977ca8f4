import { Injectable } from '@nestjs/common';
import * as z from 'zod';
import { Database } from '#libs/messaging';
import { SecretBox } from '#libs/runtime';
import { PaymentSettings } from '../config.js';
import { App, ownerOf } from '../merchants/merchant.entity.js';
import type { Outcome } from '../wechat/outcome.rules.js';
import { isTokenStale } from './shipment.rules.js';

const Status = z.object({ errcode: z.int().default(0) });
const TokenReply = z.object({ access_token: z.string().min(1), expires_in: z.int() });
const ManagedReply = z.object({ is_trade_managed: z.boolean() });
const Done = z.object({ errcode: z.literal(0) });

/** The mini-program API, as far as delivery reports need it. */
@Injectable()
export class ShippingApi {
  /** Each replica has its own. Asking for a stable token does not revoke another's. */
  readonly #tokens = new Map<string, { token: string; expiresAtMs: number }>();
  private readonly asking = new Map<string, Promise<Outcome<boolean>>>();

  constructor(
    private readonly database: Database,
    private readonly box: SecretBox,
    private readonly settings: PaymentSettings,
  ) {}

  /**
   * Whether WeChat wants the app's deliveries reported. It can change that at any time, so only
   * those who ask at the same moment share an answer.
   */
  isManaged(appId: string): Promise<Outcome<boolean>> {
    const answer =
      this.asking.get(appId) ?? this.askIfManaged(appId).finally(() => this.asking.delete(appId));
    this.asking.set(appId, answer);
    return answer;
  }

  upload(appId: string, body: object): Promise<Outcome<unknown>> {
    return this.asApp(appId, Done, 'upload_shipping_info', body);
  }

  private async askIfManaged(appId: string): Promise<Outcome<boolean>> {
    const outcome = await this.asApp(appId, ManagedReply, 'is_trade_managed', { appid: appId });
    return outcome.kind === 'answered'
      ? { ...outcome, reply: outcome.reply.is_trade_managed }
      : outcome;
  }

  private async asApp<T>(
    appId: string,
    shape: z.ZodType<T>,
    route: string,
    body: object,
  ): Promise<Outcome<T>> {
    const token = await this.tokenOf(appId);
    if (token.kind !== 'answered') return token;

    const path = `wxa/sec/order/${route}?access_token=${encodeURIComponent(token.reply)}`;
    const outcome = await this.post(shape, path, body);
    if (isTokenStale(outcome)) this.#tokens.delete(appId);
    return outcome;
  }

  private async tokenOf(appId: string): Promise<Outcome<string>> {
    const known = this.#tokens.get(appId);
    if (known && known.expiresAtMs > Date.now()) return { kind: 'answered', reply: known.token };

    const app = await this.database.manager.findOneByOrFail(App, { appId });
    const secret = this.box.open(app.sealedSecret, ownerOf.appSecret(appId));
    const request = { grant_type: 'client_credential', appid: appId, secret };
    const outcome = await this.post(TokenReply, 'cgi-bin/stable_token', request);
    if (outcome.kind !== 'answered') return outcome;

    const { access_token: token, expires_in: lifeSeconds } = outcome.reply;
    this.#tokens.set(appId, { token, expiresAtMs: Date.now() + (lifeSeconds - 60) * 1_000 });
    return { kind: 'answered', reply: token };
  }

  private async post<T>(shape: z.ZodType<T>, path: string, body: object): Promise<Outcome<T>> {
    const { wechatApiUrl, wechatTimeoutMs } = this.settings;
    try {
      const response = await fetch(`${wechatApiUrl.replace(/\/+$/, '')}/${path}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
        redirect: 'error',
        signal: AbortSignal.timeout(wechatTimeoutMs),
      });
      const reply: unknown = await response.json();
      const { errcode } = Status.parse(reply);
      if (errcode === 0) return { kind: 'answered', reply: shape.parse(reply) };
      return { kind: 'refused', code: String(errcode), reason: `errcode ${errcode}` };
    } catch {
      // The error may quote the URL or the reply, and either may hold the token.
      return { kind: 'unknown', reason: 'no readable reply' };
    }
  }
}

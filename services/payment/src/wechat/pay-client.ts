import type { KeyObject } from 'node:crypto';
import type { Readable } from 'node:stream';
import { Formatter, Rsa, Wechatpay } from 'wechatpay-axios-plugin';
import * as z from 'zod';
import type { Fields, PayParams, Refusal } from '#libs/contracts';
import { messageOf, sha256Hex } from '#libs/runtime';
import type { Trade } from '../payments/payment.rules.js';
import type { RefundReport } from '../refunds/refund.rules.js';
import type { Failure, Outcome } from './outcome.rules.js';
import { failureOf, PrepayReply, readReply, RefundReply, TradeReply } from './replies.js';
import type { PrepayBody, RefundBody } from './requests.rules.js';
import { checkSignature, isProbe, type Signed, type SigningKey } from './signature.js';

const MAX_REPLY_BYTES = 1_048_576;

export interface MerchantKeys {
  readonly mchId: string;
  readonly serial: string;
  readonly privateKeyPem: string;
  /** The one in use, and then the one before it, which a notification on its way may still need. */
  readonly apiV3Keys: readonly [string, ...string[]];
  readonly wechatKeys: readonly SigningKey[];
}

export interface PayClientOptions {
  readonly wechatPayUrl: string;
  readonly wechatTimeoutMs: number;
}

export interface KeyKeeper {
  /** Has the last word on something that is signed by a key which the client lacks. */
  checkWithNewKeys(signed: Signed): Promise<Refusal | undefined>;
  /** A reply that is no probe has failed, so a stored key or the clock may be wrong. */
  reportBadReply(flaw: Refusal): Promise<void>;
}

/** WeChat Pay v3 for one merchant. Whatever goes wrong on the way is an outcome, never a throw. */
export class PayClient {
  // The plugin's own object is a Proxy that would turn `then` or a Nest hook into a request.
  readonly #http: Wechatpay['client']['v3'];
  readonly #privateKey: KeyObject;
  readonly #keys: MerchantKeys;

  constructor(
    keys: MerchantKeys,
    private readonly options: PayClientOptions,
    private readonly keeper?: KeyKeeper,
  ) {
    const publicKey = keys.wechatKeys.find(({ expiresAt }) => expiresAt === null);
    this.#keys = keys;
    this.#privateKey = Rsa.from(keys.privateKeyPem, 'private');
    this.#http = new Wechatpay({
      mchid: keys.mchId,
      serial: keys.serial,
      privateKey: keys.privateKeyPem,
      // The plugin demands some. It only signs here, since its verifier cannot learn a new key.
      certs: { unused: '' },
      // Without it, a merchant who is moving to the public key never gets there.
      headers: publicKey ? { 'Wechatpay-Serial': publicKey.id } : {},
      baseURL: options.wechatPayUrl,
      proxy: false,
      maxRedirects: 0,
      maxContentLength: MAX_REPLY_BYTES,
    }).client.v3;
  }

  /** A getter, so that a client which strays into a log carries no secret. */
  get keys(): MerchantKeys {
    return this.#keys;
  }

  /** Answered with the prepay id. */
  prepay(body: PrepayBody): Promise<Outcome<string>> {
    return this.send(PrepayReply, 'v3/pay/transactions/jsapi', body);
  }

  query(outTradeNo: string): Promise<Outcome<Trade>> {
    return this.send(TradeReply, `${tradePath(outTradeNo)}?mchid=${this.keys.mchId}`);
  }

  close(outTradeNo: string): Promise<Outcome<unknown>> {
    return this.send(z.unknown(), `${tradePath(outTradeNo)}/close`, { mchid: this.keys.mchId });
  }

  refund(body: RefundBody): Promise<Outcome<RefundReport>> {
    return this.send(RefundReply, 'v3/refund/domestic/refunds', body);
  }

  queryRefund(outRefundNo: string): Promise<Outcome<RefundReport>> {
    return this.send(RefundReply, `v3/refund/domestic/refunds/${encodeURIComponent(outRefundNo)}`);
  }

  /** The same each time, until the merchant's key is replaced. */
  payParams(appId: string, prepayId: string, openedAt: Date): Fields<PayParams> {
    const timeStamp = String(Math.floor(openedAt.getTime() / 1000));
    const nonceStr = sha256Hex(prepayId).slice(0, 32);
    const payPackage = `prepay_id=${prepayId}`;
    const signed = Formatter.joinedByLineFeed(appId, timeStamp, nonceStr, payPackage);
    const paySign = Rsa.sign(signed, this.#privateKey);
    return { appId, timeStamp, nonceStr, package: payPackage, signType: 'RSA', paySign };
  }

  /** WeChat does not sign a download. Only the path is taken from the URL, never the host. */
  async download(url: string, signal: AbortSignal): Promise<Outcome<Readable>> {
    const { pathname, search } = new URL(url);
    try {
      const { status, data } = await this.#http.get<Readable>(`${pathname}${search}`, {
        signal,
        responseType: 'stream',
        transformResponse: [],
        validateStatus: null,
        maxContentLength: -1,
      });
      if (status === 200) return { kind: 'answered', reply: data };
      data.destroy();
      return { kind: 'unknown', reason: `HTTP ${status}` };
    } catch (error) {
      return noReply(error);
    }
  }

  /** A signed GET, or a POST if there is data, whose reply is verified and then read as `shape`. */
  async send<T>(shape: z.ZodType<T>, url: string, data?: object): Promise<Outcome<T>> {
    const sent = await this.exchange(url, data);
    if (sent.kind !== 'answered') return sent;
    const failure = failureOf(sent.reply);
    if (failure) return failure;

    const flaw = await this.verify(sent.reply);
    if (!flaw) return readReply(shape, sent.reply.body);
    if (flaw.code !== 'unknown_wechat_key' && !isProbe(sent.reply))
      await this.keeper?.reportBadReply(flaw);
    return { kind: 'unknown', reason: `unverified reply (${flaw.code})` };
  }

  /** For a reply or a notification. */
  async verify(signed: Signed): Promise<Refusal | undefined> {
    const flaw = checkSignature(this.keys.wechatKeys, signed);
    const mayBeNew = flaw?.code === 'unknown_wechat_key';
    return mayBeNew && this.keeper ? this.keeper.checkWithNewKeys(signed) : flaw;
  }

  /** Answered with any reply at all, which is not yet verified. */
  async exchange(url: string, data?: object): Promise<Outcome<Signed & { status: number }>> {
    const { wechatTimeoutMs } = this.options;
    // A reply that trickles in would outlive axios's own `timeout`.
    const signal = AbortSignal.timeout(wechatTimeoutMs);
    try {
      const {
        status,
        headers,
        data: body,
      } = await this.#http.request<Buffer>({
        method: data ? 'POST' : 'GET',
        url,
        data,
        signal,
        responseType: 'arraybuffer',
        transformResponse: [],
        validateStatus: null,
      });
      return { kind: 'answered', reply: { status, headers, body } };
    } catch (error) {
      if (signal.aborted) return { kind: 'unknown', reason: `no reply in ${wechatTimeoutMs} ms` };
      return noReply(error);
    }
  }
}

function tradePath(outTradeNo: string): string {
  return `v3/pay/transactions/out-trade-no/${encodeURIComponent(outTradeNo)}`;
}

/** The error itself goes no further: it holds the Authorization header and the request. */
function noReply(error: unknown): Failure {
  const code = z.object({ code: z.string() }).safeParse(error).data?.code;
  return { kind: 'unknown', reason: code ?? messageOf(error) };
}

import type { KeyObject } from 'node:crypto';
import type { Readable } from 'node:stream';
import { Formatter, Rsa, Wechatpay } from 'wechatpay-axios-plugin';
import { z } from 'zod';
import type { Fields, PayParams } from '#libs/contracts';
import { messageOf } from '#libs/runtime';
import type { Trade } from '../payments/payment.rules.js';
import type { RefundReport } from '../refunds/refund.rules.js';
import { type Failure, judgeErrorReply, type Outcome } from './outcome.rules.js';
import { faultyFields, PrepayReply, RefundReply, TradeReply } from './replies.js';
import type { PrepayBody, RefundBody } from './requests.rules.js';

const MAX_REPLY_BYTES = 1_048_576;

export interface MerchantKeys {
  readonly mchId: string;
  readonly serial: string;
  readonly privateKeyPem: string;
  readonly apiV3Key: string;
  /** By the `Wechatpay-Serial` that names each. */
  readonly wechatKeys: ReadonlyMap<string, KeyObject>;
}

const Thrown = z.object({
  response: z.object({
    status: z.int(),
    data: z.object({ code: z.string(), message: z.string().optional() }),
  }),
});

/** WeChat Pay v3 for one merchant. Whatever goes wrong on the way is an outcome, never a throw. */
export class PayClient {
  // The plugin's own object is a Proxy that would turn `then` or a Nest hook into a request.
  readonly #http: Wechatpay['client']['v3'];
  readonly #privateKey: KeyObject;
  private readonly mchId: string;

  constructor(
    keys: MerchantKeys,
    baseUrl: string,
    private readonly timeoutMs: number,
  ) {
    this.mchId = keys.mchId;
    this.#privateKey = Rsa.from(keys.privateKeyPem, 'private');
    this.#http = new Wechatpay({
      mchid: keys.mchId,
      serial: keys.serial,
      privateKey: keys.privateKeyPem,
      certs: Object.fromEntries(keys.wechatKeys),
      // Without it, WeChat may sign its replies with a certificate that we do not hold.
      headers: { 'Wechatpay-Serial': [...keys.wechatKeys.keys()][0] },
      baseURL: baseUrl,
      proxy: false,
      maxRedirects: 0,
      maxContentLength: MAX_REPLY_BYTES,
    }).client.v3;
  }

  /** Answered with the prepay id. */
  prepay(body: PrepayBody): Promise<Outcome<string>> {
    return this.send(PrepayReply, 'v3/pay/transactions/jsapi', body);
  }

  query(outTradeNo: string): Promise<Outcome<Trade>> {
    return this.send(TradeReply, `${tradePath(outTradeNo)}?mchid=${this.mchId}`);
  }

  close(outTradeNo: string): Promise<Outcome<unknown>> {
    return this.send(z.unknown(), `${tradePath(outTradeNo)}/close`, { mchid: this.mchId });
  }

  refund(body: RefundBody): Promise<Outcome<RefundReport>> {
    return this.send(RefundReply, 'v3/refund/domestic/refunds', body);
  }

  queryRefund(outRefundNo: string): Promise<Outcome<RefundReport>> {
    return this.send(RefundReply, `v3/refund/domestic/refunds/${encodeURIComponent(outRefundNo)}`);
  }

  payParams(appId: string, prepayId: string): Fields<PayParams> {
    const timeStamp = String(Formatter.timestamp());
    const nonceStr = Formatter.nonce();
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
      return failureOf(error);
    }
  }

  /** A signed GET, or a POST if there is data, whose reply is verified and then read as `shape`. */
  async send<T>(shape: z.ZodType<T>, url: string, data?: object): Promise<Outcome<T>> {
    // A reply that trickles in would outlive axios's own `timeout`.
    const signal = AbortSignal.timeout(this.timeoutMs);
    try {
      const method = data ? 'POST' : 'GET';
      const response = await this.#http.request<unknown>({ method, url, data, signal });
      if (response.status === 202) return { kind: 'unknown', reason: 'accepted but not yet done' };

      const parsed = shape.safeParse(response.data);
      if (parsed.success) return { kind: 'answered', reply: parsed.data };
      return { kind: 'unknown', reason: `unreadable reply (${faultyFields(parsed.error)})` };
    } catch (error) {
      if (signal.aborted) return { kind: 'unknown', reason: `no reply in ${this.timeoutMs} ms` };
      return failureOf(error);
    }
  }
}

function tradePath(outTradeNo: string): string {
  return `v3/pay/transactions/out-trade-no/${encodeURIComponent(outTradeNo)}`;
}

/** The error itself goes no further: it holds the Authorization header and the request. */
function failureOf(error: unknown): Failure {
  const response = Thrown.safeParse(error).data?.response;
  if (response) return judgeErrorReply({ status: response.status, ...response.data });
  // This includes a 200 whose signature is wrong, which WeChat sends now and then as a probe.
  const code = z.object({ code: z.string() }).safeParse(error).data?.code;
  return { kind: 'unknown', reason: code ?? messageOf(error) };
}

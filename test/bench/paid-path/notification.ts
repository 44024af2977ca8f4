import { randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { MERCHANT } from '#built/cli/src/demo/demo-data.js';
import { beijingTime } from '#built/sandbox/src/wechat/formats.js';
import { Merchants } from '#built/sandbox/src/wechat/merchants.js';
import { paymentNotice } from '#built/sandbox/src/wechat/pay-replies.js';
import { encryptResource, signatureHeaders } from '#built/sandbox/src/wechat/signatures.js';

export const COINS = 10;
export const PRICE_FEN = 1_000;

export interface Notification {
  readonly body: string;
  readonly headers: Record<string, string>;
}

/** Signs and encrypts notifications as the sandbox in that home would, but for sending later. */
export function notificationSealer(home: string) {
  const merchants = new Merchants(join(home, 'sandbox/wechat'));
  const merchant = merchants.get(MERCHANT.mchId);

  return (orderNo: string, transactionId: string): Notification => {
    const { eventType, summary, resourceType, resource } = paymentNotice({
      paid: { transactionId, atMs: Date.now() },
      request: {
        appid: MERCHANT.appId,
        mchid: MERCHANT.mchId,
        out_trade_no: orderNo,
        payer: { openid: 'o-bench' },
        amount: { total: PRICE_FEN, currency: 'CNY' },
      },
    });
    const body = JSON.stringify({
      id: randomUUID(),
      create_time: beijingTime(Date.now()),
      resource_type: 'encrypt-resource',
      event_type: eventType,
      summary,
      resource: encryptResource(merchant, resourceType, resource),
    });
    const signature = signatureHeaders(merchants, merchant, body);
    return { body, headers: { 'Content-Type': 'application/json', ...signature } };
  };
}

/** Idle connections are given up before a Node.js server would close them under a request. */
const agent = new Agent({ keepAlive: true, timeout: 4_000 });

/** Not `fetch`, which would take three times the CPU from the program that is being timed. */
export function notify(url: string, { body, headers }: Notification): Promise<void> {
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', headers, agent }, (response) => {
      response.resume();
      if (response.statusCode === 204) resolve();
      else reject(new Error(`A notification was answered with ${response.statusCode}`));
    })
      .on('error', reject)
      .end(body);
  });
}

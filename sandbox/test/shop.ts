import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Aes, Formatter, Rsa, Wechatpay } from 'wechatpay-axios-plugin';
import { type MerchantCredentials, SandboxClient } from '../src/index.js';

export const newNumber = () => `No${randomUUID().slice(0, 23)}`;

export async function logIn(url: string, app: MerchantCredentials, changes = {}) {
  const query = new URLSearchParams({
    appid: app.appId,
    secret: app.appSecret,
    js_code: 'user:小明',
    grant_type: 'authorization_code',
    ...changes,
  });
  const response = await fetch(`${url}/sns/jscode2session?${query}`);
  return (await response.json()) as { openid: string; errcode?: number };
}

/** A merchant's server: the real client library, which verifies each reply, and a notify URL. */
export async function openShop(url: string, mchId = '1900000001', appId = 'wx0000000000000001') {
  const credentials = await new SandboxClient(url).putMerchant(mchId, appId);
  const { openid } = await logIn(url, credentials);
  const wechat = new Wechatpay({
    mchid: mchId,
    serial: credentials.merchantSerial,
    privateKey: credentials.merchantPrivateKeyPem,
    certs: { [credentials.wechatKeyId]: credentials.wechatPublicKeyPem },
    baseURL: url,
    proxy: false,
  });
  const inbox = await openInbox(credentials);
  const outcome = (call) =>
    call.then(
      ({ status, data }) => ({ http: status, ...data }),
      (error) => {
        if (!(error.response?.status >= 400)) throw error;
        return { http: error.response.status, ...error.response.data };
      },
    );
  const post = (path, body, config = {}) => outcome(wechat.chain(path).post(body, config));
  const get = (path, config) => outcome(wechat.chain(path).get(config));
  const orderPath = 'v3/pay/transactions/out-trade-no/{no}';

  const shop = {
    credentials,
    inbox,
    get,
    /** A signed GET whose reply is left as it came. */
    fetch(target: string, headers = {}) {
      const { pathname, search, href } = new URL(target, url);
      const [timestamp, nonce] = [Formatter.timestamp(), Formatter.nonce()];
      const signed = Formatter.request('GET', pathname + search, timestamp, nonce, '');
      const signature = Rsa.sign(signed, credentials.merchantPrivateKeyPem);
      const serial = credentials.merchantSerial;
      const authorization = Formatter.authorization(mchId, nonce, signature, timestamp, serial);
      return fetch(href, { headers: { ...headers, authorization } });
    },
    order: (changes = {}) => ({
      appid: appId,
      mchid: mchId,
      description: '10 coins',
      out_trade_no: newNumber(),
      notify_url: inbox.url,
      amount: { total: 1000 },
      payer: { openid },
      ...changes,
    }),
    prepay: (order) => post('v3/pay/transactions/jsapi', order),
    query: (no, mchid = mchId) => get(orderPath, { no, params: { mchid } }),
    close: (no) => post(`${orderPath}/close`, { mchid: mchId }, { no }),
    refund: (no, refundFen, changes = {}) =>
      post('v3/refund/domestic/refunds', {
        out_trade_no: no,
        out_refund_no: newNumber(),
        amount: { refund: refundFen, total: 1000, currency: 'CNY' },
        ...changes,
      }),
    queryRefund: (no) => get('v3/refund/domestic/refunds/{no}', { no }),
    async place(changes = {}) {
      const order = shop.order(changes);
      const { prepay_id } = await shop.prepay(order);
      return { order, no: order.out_trade_no, pkg: `prepay_id=${prepay_id}` };
    },
  };
  return shop;
}

async function openInbox(credentials: MerchantCredentials) {
  const received: { headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer(async (request, response) => {
    received.push({ headers: request.headers, body: await text(request) });
    response.writeHead(await inbox.answer(), { location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const inbox = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/notify`,
    answer: (): number | Promise<number> => 204,
    received,
    about: (no: string) =>
      received
        .map((notification) => unseal(credentials, notification))
        .filter(({ resource }) => resource.out_trade_no === no),
    close: () => server.close().closeAllConnections(),
  };
  return inbox;
}

export function isSigned({ headers, body }, publicKeyPem: string) {
  const signed = Formatter.response(
    headers['wechatpay-timestamp'],
    headers['wechatpay-nonce'],
    body,
  );
  return Rsa.verify(signed, headers['wechatpay-signature'], publicKeyPem);
}

function unseal(credentials: MerchantCredentials, { headers, body }) {
  expect(headers['wechatpay-serial']).toBe(credentials.wechatKeyId);
  expect(isSigned({ headers, body }, credentials.wechatPublicKeyPem)).toBe(true);
  const envelope = JSON.parse(body);
  const { ciphertext, nonce, associated_data } = envelope.resource;
  const plain = Aes.AesGcm.decrypt(ciphertext, credentials.apiV3Key, nonce, associated_data);
  return { ...envelope, resource: JSON.parse(plain) };
}

import { Formatter, Rsa } from 'wechatpay-axios-plugin';
import { freePort } from '#test/ports';
import { openShop } from './shop.js';
import { startTestSandbox } from './test-sandbox.js';

const BOARD = '/sandbox/boards/868533000000001';
const PREPAY = '/v3/pay/transactions/jsapi';

let sandbox, shop;

beforeAll(async () => {
  sandbox = await startTestSandbox();
  shop = await openShop(sandbox.url);
  const mqttUrl = `mqtt://127.0.0.1:${await freePort()}`;
  await sandbox.control.putBoard('868533000000001', { mqttUrl, secret: 's' });
});
afterAll(async () => {
  shop.inbox.close();
  await sandbox.stop();
});

describe('control routes', () => {
  const pay = { package: 'prepay_id=wx0' };

  it.each([
    ['GET /nowhere', undefined, 404, 'route_not_found', '/nowhere'],
    ['DELETE /sandbox/pay', undefined, 404, 'route_not_found', 'DELETE'],
    ['GET /sandbox/boards/%zz', undefined, 400, 'invalid_url', '%zz'],
    [`GET /sandbox/boards/${'1'.repeat(300)}`, undefined, 414, 'url_too_long', 'length'],
    ['POST /sandbox/pay', undefined, 400, 'invalid_request', 'body'],
    ['POST /sandbox/pay', '{', 400, 'invalid_json', 'JSON'],
    ['POST /sandbox/pay', { package: 'x'.repeat(70_000) }, 413, 'body_too_large', 'large'],
    ['POST /sandbox/pay', { package: 'wx0' }, 400, 'invalid_request', 'prepay_id='],
    ['POST /sandbox/pay', { ...pay, notifications: 101 }, 400, 'invalid_request', 'notifications'],
    ['POST /sandbox/pay', { ...pay, notifications: -1 }, 400, 'invalid_request', 'notifications'],
    ['POST /sandbox/pay', { ...pay, notifcations: 0 }, 400, 'invalid_request', 'notifcations'],
    ['POST /sandbox/pay', pay, 404, 'payment_not_found', 'package'],
    ['GET /sandbox/payments', undefined, 400, 'invalid_request', 'package'],
    ['GET /sandbox/payments?package=prepay_id=wx0', undefined, 404, 'payment_not_found', 'package'],
    ['PUT /sandbox/merchants/..%2Fx', { appId: 'wx1' }, 400, 'invalid_request', 'mchId'],
    ['PUT /sandbox/merchants/1', {}, 400, 'invalid_request', 'appId'],
    ['GET /sandbox/boards/..%2Fx', undefined, 400, 'invalid_request', 'imei'],
    ['GET /sandbox/boards/868533000000002', undefined, 404, 'board_not_found', 'IMEI'],
    [`PUT ${BOARD}`, { mqttUrl: 'broker', secret: 's' }, 400, 'invalid_request', 'mqttUrl'],
    [
      `PUT ${BOARD}`,
      { mqttUrl: 'mqtt://a.invalid:1', secret: 's' },
      400,
      'not_loopback',
      'mqttUrl',
    ],
    [`PATCH ${BOARD}`, { powered: false, state: 'broken' }, 400, 'invalid_request', 'state'],
    [`PATCH ${BOARD}`, { receiptCopies: 101 }, 400, 'invalid_request', 'receiptCopies'],
  ])('refuses request %#', async (route, body, status, code, cause) => {
    const [method, path] = route.split(' ');
    const response = await fetch(sandbox.url + path, {
      method,
      headers: body && { 'content-type': 'application/json' },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    expect(await response.json()).toMatchObject({
      status,
      code,
      detail: expect.stringContaining(cause),
    });
    expect(response.status).toBe(status);
    expect(response.headers.get('content-type')).toContain('application/problem+json');
    expect(await sandbox.control.board('868533000000001')).toMatchObject({ powered: true });
  });

  it('refuses a body that is not declared as JSON', async () => {
    const response = await fetch(`${sandbox.url}/sandbox/pay`, { method: 'POST', body: '{}' });
    expect(await response.json()).toMatchObject({ status: 415, code: 'unsupported_media_type' });
  });
});

describe('Pay v3', () => {
  async function post(changes) {
    const { mchId, merchantSerial, merchantPrivateKeyPem } = shop.credentials;
    const {
      body = JSON.stringify(shop.order(), null, 3),
      path = PREPAY,
      skewSeconds = 0,
    } = changes;
    const timestamp = Formatter.timestamp() + skewSeconds;
    const signed = Formatter.request(
      'POST',
      changes.signedPath ?? path,
      timestamp,
      'n',
      changes.signedBody ?? body,
    );
    const signature = Rsa.sign(signed, merchantPrivateKeyPem);
    const authorization = Formatter.authorization(
      changes.mchId ?? mchId,
      'n',
      signature,
      timestamp,
      changes.serial ?? merchantSerial,
    );
    const headers = { authorization, 'content-type': 'application/json', ...changes.headers };
    const response = await fetch(sandbox.url + path, { method: 'POST', headers, body });
    return { http: response.status, ...(await response.json()) };
  }

  it('verifies the bytes that were sent, however they are spaced', async () => {
    expect(await post({ skewSeconds: -200 })).toEqual({ http: 200, prepay_id: expect.any(String) });
  });

  it.each([
    [{ headers: { authorization: 'Bearer x' } }, 401, 'SIGN_ERROR', 'Authorization'],
    [
      { headers: { authorization: 'WECHATPAY2-SHA256-RSA2048 mchid=1' } },
      401,
      'SIGN_ERROR',
      'quoted',
    ],
    [{ mchId: '7' }, 401, 'SIGN_ERROR', 'mchid'],
    [{ serial: 'AB' }, 401, 'SIGN_ERROR', 'serial_no'],
    [{ skewSeconds: -400 }, 401, 'SIGN_ERROR', 'timestamp'],
    [{ skewSeconds: 400 }, 401, 'SIGN_ERROR', 'timestamp'],
    [{ signedBody: '{}' }, 401, 'SIGN_ERROR', 'signature'],
    [{ path: `${PREPAY}?a=1`, signedPath: PREPAY }, 401, 'SIGN_ERROR', 'signature'],
    [{ body: '{' }, 400, 'PARAM_ERROR', 'JSON'],
    [{ body: '' }, 400, 'PARAM_ERROR', 'appid'],
    [{ headers: { 'content-type': 'text/xml' } }, 400, 'INVALID_REQUEST', 'Media Type'],
    [{ path: '/v3/nowhere' }, 404, 'RESOURCE_NOT_EXISTS', '/v3/nowhere'],
    [{ path: '/v3/refund/domestic/refunds/%zz' }, 400, 'INVALID_REQUEST', '%zz'],
  ])('refuses %j', async (changes, http, code, cause) => {
    expect(await post(changes)).toEqual({ http, code, message: expect.stringContaining(cause) });
  });
});

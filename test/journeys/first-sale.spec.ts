import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '#test/eventually';
import { npmRun, type RunningStack, START_TIMEOUT_MS, startStack } from '#test/stack';
import { newRsaKey } from '#test/rsa-keys';
import { tempDir } from '#test/temp';
import { freePort } from '#test/ports';
import { ApiClient } from '../../cli/src/demo/api-client.js';
import type { PlacedOrder } from '../../cli/src/demo/customer.js';
import { type Sandbox, SandboxClient, startSandbox } from '../../sandbox/src/index.js';
import { forwardPort } from './forward-port.js';

// The steps of docs/wechat.md, with a second sandbox, which the stack knows nothing of, as WeChat.

jest.setTimeout(START_TIMEOUT_MS);

let outside: Sandbox;
let wechat: SandboxClient;
let stack: RunningStack;
let proxy: { close(): void };
const secrets: string[] = [];

beforeAll(async () => {
  outside = await startSandbox({ dir: tempDir('wechat'), newRsaKey });
  wechat = new SandboxClient(outside.url);
  const publicPort = await freePort();
  stack = await startStack({
    env: {
      WECHAT_PAY_URL: outside.url,
      WECHAT_API_URL: outside.url,
      PAYMENT_PUBLIC_URL: `http://127.0.0.1:${publicPort}`,
      LOG_LEVEL: 'debug',
    },
  });
  proxy = await forwardPort(publicPort, Number(new URL(stack.paymentUrl).port));
});

afterAll(async () => {
  proxy?.close();
  await stack?.stop();
  await outside.close();
});

async function staff(method: string, path: string, body?: object) {
  const response = await fetch(`${stack.adminUrl}/admin/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${stack.platformToken}`, 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  return { ok: response.ok, ...(await response.json()) };
}

async function confirmed(method: string, path: string, body: object) {
  const request = { ...body, reason: 'Setting up' };
  const { confirmation } = await staff(method, path, request);
  return staff(method, path, { ...request, confirmation });
}

async function setUp(n: number, keyMode: 'public_key' | 'certificate') {
  const [tenantId, appId, imei] = [`tenant-${n}`, `wx000000000000000${n}`, `86000000900000${n}`];
  const { mchId, ...keys } = await wechat.putMerchant(`160000000${n}`, appId, { keyMode });
  secrets.push(keys.apiV3Key, keys.appSecret, keys.merchantPrivateKeyPem.split('\n')[2]);

  expect(await staff('PUT', `/tenants/${tenantId}`, { name: '运营商' })).toMatchObject({
    ok: true,
  });
  const mistyped = { ...keys, tenantId, merchantSerial: 'AB'.repeat(20) };
  expect(await confirmed('PUT', `/merchants/${mchId}`, mistyped)).toMatchObject({
    status: 400,
    detail: expect.stringContaining('serial'),
  });
  expect(await confirmed('PUT', `/merchants/${mchId}`, { ...keys, tenantId })).toMatchObject({
    ok: true,
  });
  await staff('PUT', `/stores/store-${n}`, { tenantId, name: '一号店' });
  const offers = [{ id: 'ten', coins: 10, priceFen: 1_000 }];
  const machine = { storeId: `store-${n}`, appId, kind: 'arcade', name: '娃娃机', imei, offers };
  const { code, secret } = await staff('PUT', `/machines/machine-${n}`, machine);
  await stack.sandbox.putBoard(imei, { mqttUrl: stack.mqttUrl, secret });

  const session = { code: 'user:first', appId };
  const { token } = await new ApiClient(stack.gatewayUrl).post<{ token: string }>(
    '/v1/sessions',
    session,
  );
  const customer = new ApiClient(stack.gatewayUrl, token);

  async function buy() {
    const key = { 'idempotency-key': crypto.randomUUID() };
    const { orderNo, payParams } = await eventually(() =>
      customer.post<PlacedOrder>('/v1/orders', { machineCode: code, offerId: 'ten' }, key),
    );
    const { deliveries } = await wechat.pay(payParams.package, 1, { payParams } as never);
    expect(deliveries).toEqual([{ status: 204 }]);
    const expectOrder = (state: object) =>
      eventually(async () => expect(await staff('GET', `/orders/${orderNo}`)).toMatchObject(state));
    return { orderNo, payPackage: payParams.package, expectOrder };
  }
  return { mchId, imei, buy };
}

it('takes a new merchant with a public key to a first sale, and reports the delivery', async () => {
  const { mchId, imei, buy } = await setUp(1, 'public_key');
  await wechat.adjustMerchant(mchId, { shippingManaged: true });

  const { expectOrder, payPackage } = await buy();

  await expectOrder({
    fulfilment: 'delivered',
    earnings: [{ beneficiary: 'operator', amountFen: 1_000 }],
  });
  expect(await stack.sandbox.board(imei)).toMatchObject({ out: 10 });
  await eventually(async () => expect((await wechat.payment(payPackage)).shipping).toHaveLength(1));
});

it('sells beside it with platform certificates, and shows a refund until it is paid', async () => {
  const { mchId, imei, buy } = await setUp(2, 'certificate');
  await wechat.adjustMerchant(mchId, { refunds: 'not_enough' });
  await stack.sandbox.adjustBoard(imei, { jamAfter: 7 });

  const { orderNo, expectOrder, payPackage } = await buy();

  const owed = {
    orderNo,
    amountFen: 300,
    state: 'owed',
    problem: expect.stringContaining('NOT_ENOUGH'),
  };
  const { refundNo } = await eventually(async () => {
    const { items } = await staff('GET', '/refunds');
    expect(items).toMatchObject([owed]);
    return items[0];
  });
  await expectOrder({ payment: 'refunding', refundedFen: 0 });
  await eventually(async () =>
    expect((await staff('GET', '/alerts')).items).toContainEqual(
      expect.objectContaining({ kind: 'refund_stuck', orderNo }),
    ),
  );

  await wechat.adjustMerchant(mchId, { refunds: 'succeed' });
  await confirmed('POST', `/refunds/${refundNo}/retry`, {});

  await expectOrder({ payment: 'partly_refunded', refundedFen: 300 });
  expect((await staff('GET', '/refunds')).items).toEqual([]);
  expect((await wechat.payment(payPackage)).refunds).toMatchObject([
    { outRefundNo: refundNo, amountFen: 300 },
  ]);
});

it('has shown no key in a log, the audit log or the list of merchants', async () => {
  const logs = join(stack.home, 'logs');
  const shown = [
    ...readdirSync(logs).map((name) => readFileSync(join(logs, name), 'utf8')),
    JSON.stringify([await staff('GET', '/audit'), await staff('GET', '/merchants')]),
  ].join();

  expect(shown).toContain('1600000002');
  expect(secrets.filter((secret) => !shown.includes(secret))).toHaveLength(6);
});

it("offers neither the sandbox's cashier nor its controls on the demo site", async () => {
  const post = async (path: string) =>
    (await fetch(new URL(path, stack.demoUrl), { method: 'POST' })).json();
  const page = await (await fetch(stack.demoUrl)).text();

  expect(page).toContain(stack.printers[0].code);
  expect(page).not.toMatch(/<iframe|<button|\/jobs\//);
  expect(await post('/sandbox/pay')).toMatchObject({ code: 'route_not_found' });
  expect(await post('/demo/devices/printer-a1')).toMatchObject({ code: 'device_not_found' });
});

it('never mixes the sandbox with WeChat', async () => {
  await stack.stop();

  expect(await npmRun('start', [], { SCANVEND_HOME: stack.home })).toMatchObject({
    exitCode: 1,
    all: expect.stringContaining('is paid through WeChat'),
  });
  expect(
    await npmRun('start', [], { SCANVEND_HOME: tempDir(), WECHAT_PAY_URL: outside.url }),
  ).toMatchObject({
    exitCode: 1,
    all: expect.stringContaining('also set WECHAT_API_URL and PAYMENT_PUBLIC_URL'),
  });
});

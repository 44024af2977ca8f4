import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { isLoopback } from '../src/loopback.js';
import { openShop } from './shop.js';
import { startTestSandbox } from './test-sandbox.js';

let sandbox, shop, no, pkg;

const expectSettled = () =>
  eventually(async () =>
    expect((await sandbox.control.payment(pkg)).notificationPending).toBe(false),
  );

beforeAll(async () => {
  sandbox = await startTestSandbox(100_000);
  shop = await openShop(sandbox.url);
});
afterAll(async () => {
  shop.inbox.close();
  await sandbox.stop();
});
beforeEach(async () => {
  shop.inbox.answer = () => 204;
  ({ no, pkg } = await shop.place());
});

it('sends one signed, encrypted notification, shaped like the query', async () => {
  expect((await sandbox.control.pay(pkg)).deliveries).toEqual([{ status: 204 }]);
  const [notification] = shop.inbox.about(no);
  expect(notification).toMatchObject({
    event_type: 'TRANSACTION.SUCCESS',
    resource_type: 'encrypt-resource',
  });
  expect({ ...notification.resource, http: 200 }).toEqual(await shop.query(no));
});

it('sends copies at the same time, and reports each answer', async () => {
  const waiting = [];
  shop.inbox.answer = () =>
    new Promise((resolve) => {
      if (waiting.push(resolve) === 3) [200, 204, 500].forEach((status, i) => waiting[i](status));
    });
  const { deliveries, notificationPending } = await sandbox.control.pay(pkg, 3);
  expect(deliveries.map(({ status }) => status).sort()).toEqual([200, 204, 500]);
  expect(notificationPending).toBe(false);
});

it('loses the notification on request, and only sends more copies when paid again', async () => {
  const lost = await sandbox.control.pay(pkg, 0);
  expect(lost).toMatchObject({ tradeState: 'SUCCESS', deliveries: [], notificationPending: false });
  await sandbox.control.pay(pkg);
  await sandbox.control.pay(pkg);
  const [first, second, ...others] = shop.inbox.about(no);
  expect(first.resource.transaction_id).toBe(lost.transactionId);
  expect([second.id, second.resource, others]).toEqual([first.id, first.resource, []]);
});

it('retries until it is answered 200 or 204, and follows no redirect', async () => {
  const answers = [307, 500, 201, 401, 200];
  shop.inbox.answer = () => answers.shift();
  expect((await sandbox.control.pay(pkg)).deliveries).toEqual([{ status: 307 }]);
  await expectSettled();
  expect(shop.inbox.about(no)).toHaveLength(5);
});

it('gives up after 16 sends', async () => {
  shop.inbox.answer = () => 500;
  await sandbox.control.pay(pkg);
  await expectSettled();
  expect(shop.inbox.about(no)).toHaveLength(16);
});

it('stops waiting for an answer that never comes, and tries again', async () => {
  const answers = [new Promise(() => undefined), 204];
  shop.inbox.answer = () => answers.shift();
  const { deliveries } = await sandbox.control.pay(pkg);
  expect(deliveries).toEqual([{ status: null, failure: 'timeout' }]);
  await expectSettled();
  expect(shop.inbox.about(no)).toHaveLength(2);
});

it('keeps a notification for a server that is down', async () => {
  ({ pkg } = await shop.place({ notify_url: `http://127.0.0.1:${await freePort()}/notify` }));
  expect(await sandbox.control.pay(pkg)).toMatchObject({
    deliveries: [{ status: null, failure: 'unreachable' }],
    notificationPending: true,
  });
  await expectSettled();
});

it('sends nothing to another host', async () => {
  // Stubbed so that nothing could leave this host even if the guard were broken.
  const realFetch = fetch;
  const stub = jest
    .spyOn(globalThis, 'fetch')
    .mockImplementation(async (url, init) =>
      String(url).startsWith(sandbox.url) ? realFetch(url, init) : new Response(),
    );
  try {
    ({ pkg } = await shop.place({ notify_url: 'https://pay.invalid/notify' }));
    expect(await sandbox.control.pay(pkg)).toMatchObject({
      deliveries: [{ status: null, failure: 'not_loopback' }],
      notificationPending: false,
    });
  } finally {
    stub.mockRestore();
  }
});

it.each([
  ['http://127.0.0.1:80/a', true],
  ['http://localhost/a', true],
  ['mqtt://[::1]:1883', true],
  ['http://127.0.0.1.invalid/', false],
  ['http://127.0.0.1@pay.invalid/', false],
  ['http://192.0.2.1/', false],
  ['127.0.0.1', false],
])('isLoopback(%s) is %s', (url, expected) => {
  expect(isLoopback(url)).toBe(expected);
});

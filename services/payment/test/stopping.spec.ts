import { Payments } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { withClient } from '../../../cli/src/servers/postgres-roles.js';
import { payment } from '../src/index.js';
import { Fixture } from './fixture.js';
import { spawnPayment } from './payment-process.js';

const f = new Fixture({ WECHAT_TIMEOUT_MS: '4500' });

beforeAll(() => f.service.stop());

/** Sends SIGTERM while WeChat has the request, and lets it answer once the stop is under way. */
async function stopDuring(child, call: 'prepay' | 'query', orderNo: string, answer: () => void) {
  await eventually(() => expect(f.wire.requests(call, orderNo)).toHaveLength(1));
  const output = child.kill('SIGTERM');
  await eventually(async () => {
    const probe = await fetch(`${f.environment.PUBLIC_URL}readyz`).catch(() => undefined);
    expect(probe?.status).not.toBe(200);
  });
  answer();
  expect(await output).toMatch(/"msg":"Stopped"/);
}

it('gives the customer the prepay that WeChat had in hand at SIGTERM', async () => {
  const child = await spawnPayment(f);
  const order = f.order();
  const answer = f.wire.hold('prepay', order.orderNo);
  const prepaid = f.bed.bus.call(Payments.prepay, order, { timeoutMs: 30_000 });

  await stopDuring(child, 'prepay', order.orderNo, answer);

  expect(JSON.stringify(await prepaid)).toContain('prepay_id=');
});

it('records the payment that it was asking about at SIGTERM', async () => {
  const child = await spawnPayment(f);
  const order = f.order();
  const answer = f.wire.hold('query', order.orderNo);
  await f.wechat.pay((await f.payable(order)).payPackage, 0);

  await stopDuring(child, 'query', order.orderNo, answer);

  const { DATABASE_URL } = await f.bed.environmentOf(payment);
  const { rows } = await withClient(DATABASE_URL!, (client) =>
    client.query('SELECT state FROM attempt WHERE order_no = $1', [order.orderNo]),
  );
  expect(rows).toEqual([{ state: 'paid' }]);
});

import { Payments } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { EAGER_SWEEPS } from '#test/service';
import { ALWAYS, Fixture, NEVER_MS } from './fixture.js';

const f = new Fixture({ ...EAGER_SWEEPS, WECHAT_POLL_MAX_MS: '200' });

const expectOnePayment = (orderNo: string) =>
  eventually(async () => expect((await f.announced(orderNo)).succeeded).toHaveLength(1));

const expectQueries = (orderNo: string, atLeast: number) =>
  eventually(() =>
    expect(f.wire.requests('query', orderNo).length).toBeGreaterThanOrEqual(atLeast),
  );

const expedite = (orderNo: string) => f.bed.bus.demand(Payments.expedite, { orderNo });

it('keeps asking until it finds the payment, and takes the late notification as a repeat', async () => {
  const { orderNo, payPackage } = await f.payable();
  await expectQueries(orderNo, 2);
  await f.wechat.pay(payPackage, 0);
  await expectOnePayment(orderNo);

  expect((await f.wechat.pay(payPackage, 1)).deliveries).toEqual([{ status: 204 }]);
  await expectOnePayment(orderNo);
});

it('believes no reply whose signature is wrong, and outlasts failures', async () => {
  const order = f.order();
  const match = order.orderNo;
  for (const effect of ['lose_request', 'error', 'corrupt'] as const) {
    await f.wechat.addFault({ on: 'query', effect, match });
  }
  await f.wechat.addFault({ on: 'query', effect: 'probe', match, times: ALWAYS });
  await f.wechat.pay((await f.payable(order)).payPackage, 0);

  await expectQueries(order.orderNo, 5);
  expect((await f.announced(order.orderNo)).succeeded).toEqual([]);
  await f.wechat.clearFaults();
  await expectOnePayment(order.orderNo);
  expect(await f.alerts(order.orderNo)).toEqual([]);
});

it('does not let a slow call hold up other orders, nor send it twice at once', async () => {
  const slow = f.order();
  const release = f.wire.hold('query', slow.orderNo);
  await f.payable(slow);
  await expectQueries(slow.orderNo, 1);

  const { orderNo, payPackage } = await f.payable();
  await f.wechat.pay(payPackage, 0);
  await expectOnePayment(orderNo);
  expect(f.wire.requests('query', slow.orderNo)).toHaveLength(1);
  release();
});

it('finds a payment that was made while the service was down', async () => {
  const { orderNo, payPackage } = await f.payable();
  await f.service.stop();
  await f.wechat.pay(payPackage, 0);
  await f.restart();
  await expectOnePayment(orderNo);
});

it.each([
  ['1 second', 60],
  ['5 minutes', 300],
  ['1 day', 600],
])('after waiting %s, pauses for %d seconds', async (waited, pauseSeconds) => {
  await f.restart({ WECHAT_POLL_MIN_MS: '60000', WECHAT_POLL_MAX_MS: '600000' });
  const { orderNo } = await f.payable();
  const { database } = f.service;
  await database.query(
    'UPDATE attempt SET watched_since = now() - $2::interval, due_at = now() WHERE order_no = $1',
    [orderNo, waited],
  );
  await expectQueries(orderNo, 1);

  const [{ seconds }] = await database.query<{ seconds: number }>(
    'SELECT extract(epoch FROM due_at - asked_at)::int AS seconds FROM attempt WHERE order_no = $1',
    [orderNo],
  );
  // The wait goes on growing until the sweep comes.
  expect(seconds).toBeGreaterThanOrEqual(pauseSeconds);
  expect(seconds).toBeLessThan(pauseSeconds + 30);
});

it('takes over a turn from a replica that died in the middle of it', async () => {
  await f.restart({ WECHAT_POLL_MIN_MS: NEVER_MS });
  const { orderNo, payPackage } = await f.payable();
  await f.wechat.pay(payPackage, 0);
  await f.service.database.query(
    `UPDATE attempt SET due_at = now(), busy_until = now() + interval '200 ms' WHERE order_no = $1`,
    [orderNo],
  );
  await expectOnePayment(orderNo);
});

describe('while the customer is watching', () => {
  it('asks ahead of the schedule, again and again', async () => {
    await f.restart({ WECHAT_POLL_MIN_MS: NEVER_MS, WECHAT_POLL_EXPEDITED_MS: '50' });
    const { orderNo, payPackage } = await f.payable();
    await expedite(orderNo);
    await eventually(async () => {
      const idle =
        'SELECT FROM attempt WHERE order_no = $1 AND asked_at < now() AND busy_until IS NULL';
      expect(await f.service.database.query(idle, [orderNo])).toHaveLength(1);
    });

    await f.wechat.pay(payPackage, 0);
    await expedite(orderNo);
    await expectOnePayment(orderNo);
    expect(f.wire.requests('query', orderNo)).toHaveLength(2);
  });

  it('asks once in each interval, however often it is urged', async () => {
    await f.restart({ WECHAT_POLL_MIN_MS: NEVER_MS, WECHAT_POLL_EXPEDITED_MS: NEVER_MS });
    const [urged, later] = [await f.payable(), await f.payable()];
    for (let n = 0; n < 30; n++) await expedite(urged.orderNo);

    await f.wechat.pay(later.payPackage, 0);
    await expedite(later.orderNo);
    await expectOnePayment(later.orderNo);
    expect(f.wire.requests('query', urged.orderNo)).toHaveLength(1);
  });

  it.each(['PO00000000000000000000', '\0'])('ignores the unknown order %j', async (orderNo) => {
    await expect(expedite(orderNo)).resolves.toBeDefined();
  });
});

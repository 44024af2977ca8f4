import { eventually } from '#test/eventually';
import { newNumber, openShop } from './shop.js';
import { startTestSandbox } from './test-sandbox.js';

let sandbox, shop, no, pkg, transactionId, nowMs;

beforeAll(async () => {
  sandbox = await startTestSandbox();
  shop = await openShop(sandbox.url);
});
afterAll(async () => {
  shop.inbox.close();
  await sandbox.stop();
});
// The clock stands still, so a refund stays PROCESSING until a test moves it.
beforeEach(async () => {
  nowMs = Date.now();
  jest.spyOn(Date, 'now').mockImplementation(() => nowMs);
  ({ no, pkg } = await shop.place());
  ({ transactionId } = await sandbox.control.pay(pkg, 0));
});
afterEach(() => jest.restoreAllMocks());

it('goes from PROCESSING to SUCCESS across a restart, and notifies', async () => {
  const accepted = await shop.refund(no, 300, { notify_url: shop.inbox.url });
  expect(accepted).toMatchObject({ status: 'PROCESSING', amount: { refund: 300, total: 1000 } });
  expect((await shop.query(no)).trade_state).toBe('REFUND');
  expect((await sandbox.control.payment(pkg)).refundedFen).toBe(0);

  await sandbox.restart();
  nowMs += 1000;
  await eventually(() => expect(shop.inbox.about(no)).toHaveLength(1));
  const [{ event_type, resource }] = shop.inbox.about(no);
  expect(event_type).toBe('REFUND.SUCCESS');
  expect(resource).toMatchObject({
    mchid: shop.credentials.mchId,
    refund_id: accepted.refund_id,
    out_refund_no: accepted.out_refund_no,
    refund_status: 'SUCCESS',
    amount: { refund: 300, payer_refund: 300, total: 1000 },
  });
  expect(resource).not.toHaveProperty('status');
  expect(await shop.queryRefund(accepted.out_refund_no)).toMatchObject({
    status: 'SUCCESS',
    success_time: resource.success_time,
  });
  expect(await sandbox.control.payment(pkg)).toMatchObject({ totalFen: 1000, refundedFen: 300 });
});

it('makes one refund of a repeated number, whichever way it names the order', async () => {
  const out_refund_no = newNumber();
  const byId = { out_refund_no, out_trade_no: undefined, transaction_id: transactionId };
  const replies = await Promise.all([
    shop.refund(no, 1000, { out_refund_no }),
    shop.refund(no, 1000, byId),
  ]);
  expect(replies[1]).toEqual({ ...replies[0], http: 200 });
  expect((await sandbox.control.payment(pkg)).refunds).toHaveLength(1);
});

it('refuses a used number for another amount or order', async () => {
  const { out_refund_no } = await shop.refund(no, 100);
  const other = await shop.place();
  await sandbox.control.pay(other.pkg, 0);
  expect((await shop.refund(no, 200, { out_refund_no })).code).toBe('INVALID_REQUEST');
  expect((await shop.refund(other.no, 100, { out_refund_no })).code).toBe('INVALID_REQUEST');
});

it('never refunds more than was paid, counting refunds still in progress', async () => {
  const replies = await Promise.all([1, 2, 3].map(() => shop.refund(no, 600)));
  expect(replies.map(({ http }) => http).sort()).toEqual([200, 400, 400]);
  nowMs += 1000;
  expect((await shop.refund(no, 401)).code).toBe('INVALID_REQUEST');
  expect((await shop.refund(no, 400)).http).toBe(200);
});

it('spaces the refunds of an order, and allows 50', async () => {
  await shop.refund(no, 1);
  expect(await shop.refund(no, 1)).toMatchObject({ http: 429, code: 'FREQUENCY_LIMITED' });
  const statuses = [];
  for (let refund = 2; refund <= 51; refund++) {
    nowMs += 1000;
    statuses.push((await shop.refund(no, 1)).http);
  }
  expect(statuses).toEqual([...Array(49).fill(200), 400]);
});

it('refuses an unpaid order, and one paid over a year ago', async () => {
  expect((await shop.refund((await shop.place()).no, 1)).message).toContain('not been paid');
  nowMs += 366 * 24 * 3_600_000;
  expect((await shop.refund(no, 1)).message).toContain('365 days');
});

it.each([
  [{ amount: { refund: 1, total: 999, currency: 'CNY' } }, 'INVALID_REQUEST'],
  [{ amount: { refund: 0, total: 1000, currency: 'CNY' } }, 'PARAM_ERROR'],
  [{ amount: { refund: 1, total: 1000 } }, 'PARAM_ERROR'],
  [{ reason: '印'.repeat(27) }, 'PARAM_ERROR'],
  [{ out_refund_no: 'r'.repeat(65) }, 'PARAM_ERROR'],
  [{ out_trade_no: undefined }, 'PARAM_ERROR'],
  [{ out_trade_no: 'never-placed' }, 'ORDER_NOT_EXIST'],
])('refuses %p with %s', async (changes, code) => {
  expect((await shop.refund(no, 1, changes)).code).toBe(code);
  expect((await sandbox.control.payment(pkg)).refunds).toEqual([]);
});

it('does not know a refund that was never requested', async () => {
  expect(await shop.queryRefund('r'.repeat(64))).toMatchObject({
    http: 404,
    code: 'RESOURCE_NOT_EXISTS',
  });
});

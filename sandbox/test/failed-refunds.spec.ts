import { eventually } from '#test/eventually';
import { newNumber, openShop } from './shop.js';
import { stopClock, useShop } from './test-sandbox.js';

const b = useShop();
let clock, no, pkg;

beforeEach(async () => {
  clock = stopClock();
  ({ no, pkg } = await b.sell());
});

async function refund(refunds, out_refund_no = newNumber()) {
  await b.adjust({ refunds });
  const reply = await b.shop.refund(no, 1000, { out_refund_no, notify_url: b.shop.inbox.url });
  clock.nowMs += 1000;
  return { ...reply, number: out_refund_no };
}
const events = () => b.shop.inbox.about(no).map(({ event_type }) => event_type);
const statusOf = async (number) => (await b.shop.queryRefund(number)).status;

it.each([
  ['closed', 'CLOSED', 'SUCCESS', 200],
  ['abnormal', 'ABNORMAL', 'REFUND', 400],
])(
  'under %s ends %s, leaving the order %s; a new number gets %i',
  async (mode, status, state, http) => {
    const first = await refund(mode);
    expect(first.status).toBe('PROCESSING');
    await eventually(() => expect(events()).toEqual([`REFUND.${status}`]));
    expect(b.shop.inbox.about(no)[0].resource.refund_status).toBe(status);
    expect(await b.control.payment(pkg)).toMatchObject({ refundedFen: 0, tradeState: state });

    const repeated = await refund('succeed', first.number);
    expect(repeated).toMatchObject({ status, refund_id: first.refund_id });
    expect(repeated).not.toHaveProperty('success_time');
    expect((await refund('succeed')).http).toBe(http);
  },
);

it('makes no refund without the balance, and takes the same number later', async () => {
  const { number, ...reply } = await refund('not_enough');
  expect(reply).toMatchObject({ http: 403, code: 'NOT_ENOUGH' });
  expect((await b.shop.queryRefund(number)).http).toBe(404);
  expect((await refund('succeed', number)).http).toBe(200);
  expect((await refund('not_enough', number)).http).toBe(200);
});

it('stays PROCESSING until it is moved, and then only by legal steps', async () => {
  const { number } = await refund('processing');
  await b.adjust({ refunds: 'succeed' });
  const later = await b.shop.refund((await b.sell()).no, 1);
  clock.nowMs += 1000;
  await eventually(async () => expect(await statusOf(later.out_refund_no)).toBe('SUCCESS'));
  expect(await statusOf(number)).toBe('PROCESSING');

  await b.control.settleRefund(number, { status: 'ABNORMAL' });
  await b.control.settleRefund(number, { status: 'SUCCESS', notifications: 0 });
  expect((await b.control.payment(pkg)).refundedFen).toBe(1000);
  await b.control.settleRefund(number, { status: 'SUCCESS', notifications: 2 });
  expect(events()).toEqual(['REFUND.ABNORMAL', 'REFUND.SUCCESS', 'REFUND.SUCCESS']);
  expect(new Set(b.shop.inbox.about(no).map(({ id }) => id)).size).toBe(2);
  await expect(b.control.settleRefund(number, { status: 'CLOSED' })).rejects.toMatchObject({
    code: 'refund_settled',
  });
});

it('sends as many copies as the merchant is set to, or none', async () => {
  await b.adjust({ refundNotifications: 0 });
  const { number } = await refund('closed');
  await eventually(async () => expect(await statusOf(number)).toBe('CLOSED'));
  await b.adjust({ refundNotifications: 3 });
  await refund('succeed');
  await eventually(() => expect(events()).toEqual(Array(3).fill('REFUND.SUCCESS')));
});

it('does not guess whose refund is meant', async () => {
  const { number } = await refund('processing');
  const other = await openShop(b.sandbox.url, '2', 'wx2');
  other.inbox.close();
  const placed = await other.place();
  await b.control.pay(placed.pkg, 0);
  await other.refund(placed.no, 1, { out_refund_no: number });

  const settle = (name, mchId?) => b.control.settleRefund(name, { status: 'CLOSED', mchId });
  await expect(settle('unknown')).rejects.toMatchObject({ code: 'refund_not_found' });
  await expect(settle(number)).rejects.toMatchObject({ code: 'refund_ambiguous' });
  expect(await settle(number, '2')).toMatchObject({ amountFen: 1, status: 'CLOSED' });
  expect(await statusOf(number)).toBe('PROCESSING');
});

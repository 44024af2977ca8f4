import { CoinsRequested, Orders, PaymentState } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { ALWAYS, Fixture, NEVER_MS } from '../../services/payment/test/fixture.js';
import { Counter } from './counter.js';

const f = new Fixture({ WECHAT_POLL_MIN_MS: NEVER_MS });
const counter = new Counter(f);

it('gives a repeated order the same parameters while payment is down, and once it is paid', async () => {
  const placed = await counter.place();
  const repeat = () => counter.place(placed.idempotencyKey);
  expect(await repeat()).toEqual(placed);

  await f.service.stop();
  expect(await repeat()).toEqual(placed);
  await f.restart();

  await f.wechat.pay(placed.payPackage, 0, { payParams: placed.payParams as never });
  expect(await repeat()).toEqual(placed);
  await counter.expectOneDelivery(placed.orderNo);
});

it('gives a repeated order the live attempt, and never the one that WeChat has closed', async () => {
  const { orderNo, idempotencyKey, payPackage } = await counter.place();
  await f.wechat.closeOrder(payPackage);
  await f.wechat.addFault({ on: 'prepay', effect: 'error', times: ALWAYS });
  await expect(counter.place(idempotencyKey)).rejects.toThrow('not answering');

  await f.wechat.clearFaults();
  const live = await counter.place(idempotencyKey);
  await f.wechat.pay(live.payPackage, 1, { payParams: live.payParams as never });
  await counter.expectOneDelivery(orderNo);
  expect(await counter.place(idempotencyKey)).toEqual(live);
});

describe('a customer who cancels', () => {
  async function cancel(orderNo: string, outcome: PaymentState) {
    const request = { orderNo, customer: f.customer };
    await f.bed.bus.demand(Orders.cancelOrder, request);
    await eventually(async () => {
      expect((await f.bed.bus.demand(Orders.cancelOrder, request)).order?.payment).toBe(outcome);
    });
  }

  it('can no longer pay', async () => {
    const { orderNo, payPackage } = await counter.place();

    await cancel(orderNo, PaymentState.CLOSED);

    await expect(f.wechat.pay(payPackage)).rejects.toThrow(/closed/i);
  });

  it('gets back a payment that we had not heard of, and no coins', async () => {
    const { orderNo, payPackage } = await counter.place();
    await f.wechat.pay(payPackage, 0);

    await cancel(orderNo, PaymentState.REFUNDED);

    expect(await f.wechat.payment(payPackage)).toMatchObject({ refundedFen: 1_000 });
    expect(f.bed.events(CoinsRequested, { orderNo })).toEqual([]);
  });
});

it('serves a customer who looks at the order, though the notification is lost', async () => {
  const { orderNo, payPackage } = await counter.place();
  await f.wechat.pay(payPackage, 0);

  await eventually(async () => {
    const { order } = await f.bed.bus.demand(Orders.getOrder, { orderNo, customer: f.customer });
    expect(order?.payment).toBe(PaymentState.PAID);
  });
  await counter.expectOneDelivery(orderNo);
});

import {
  AlertRaised,
  CoinsRequested,
  Evidence,
  FulfilmentFinished,
  FulfilmentUncertain,
  OrderCompleted,
  Orders,
  PaymentClosed,
  PaymentCloseRequested,
  PaymentSucceeded,
  RefundRequested,
  RefundSucceeded,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { EAGER_SWEEPS } from '#test/service';
import { arcade, customer, openShop, shares, type Shop, tenCoins } from './shop.js';

let shop: Shop;
beforeAll(async () => (shop = await openShop({ ...EAGER_SWEEPS, EVENT_MAX_ATTEMPTS: '2' })));
beforeEach(() => shop.reset());
afterAll(() => shop.bed.close());

async function paidOrder() {
  const orderNo = await shop.orderCoins();
  await shop.pay(orderNo);
  return orderNo;
}

function finish(orderNo: string, delivered: number) {
  const result = { orderNo, round: 1, ordered: 10, delivered, evidence: Evidence.BOARD_RECEIPT };
  return shop.bed.deliver(shop.service, FulfilmentFinished, result);
}

function doubt(orderNo: string) {
  return shop.bed.deliver(shop.service, FulfilmentUncertain, {
    orderNo,
    round: 1,
    reason: 'Silence',
    atLeast: 0,
    ended: false,
  });
}

function refund(orderNo: string) {
  const [{ refundNo, tenantId, amountFen }] = shop.bed.events(RefundRequested, { orderNo });
  return shop.bed.deliver(shop.service, RefundSucceeded, {
    refundNo,
    orderNo,
    tenantId,
    amountFen,
  });
}

function moneyOf(orderNo: string) {
  return {
    shared: shop.bed.events(OrderCompleted, { orderNo }).map((event) => event.deliveredFen),
    refunds: shop.bed.events(RefundRequested, { orderNo }).map((event) => event.amountFen),
  };
}

it('asks for output once and completes once, with the frozen shares, whatever is repeated', async () => {
  const orderNo = await shop.orderCoins();
  await shop.sell({ ...arcade, shares: [] });

  await Promise.all([1, 2, 3].map(() => shop.pay(orderNo)));
  await Promise.all([1, 2, 3].map(() => finish(orderNo, 10)));

  expect(await shop.view(orderNo)).toMatchObject({
    payment: 'paid',
    fulfilment: 'delivered',
    delivered: 10,
  });
  expect(shop.bed.events(CoinsRequested, { orderNo })).toHaveLength(1);
  expect(shop.bed.events(OrderCompleted, { orderNo })).toMatchObject([
    { earningType: 'coins', shares },
  ]);
  expect(moneyOf(orderNo)).toEqual({ shared: [1_000], refunds: [] });
});

it.each([
  [7, 'partial', 'partly_refunded', { shared: [700], refunds: [300] }],
  [0, 'failed', 'refunded', { shared: [], refunds: [1_000] }],
])(
  'refunds the rest once when %i of 10 coins drop',
  async (delivered, fulfilment, payment, money) => {
    const orderNo = await paidOrder();

    await finish(orderNo, delivered);
    await finish(orderNo, delivered);
    expect(await shop.view(orderNo)).toMatchObject({
      payment: 'refunding',
      fulfilment,
      refundedFen: 0,
    });

    await refund(orderNo);
    await refund(orderNo);
    expect(await shop.view(orderNo)).toMatchObject({ payment, refundedFen: money.refunds[0] });
    expect(moneyOf(orderNo)).toEqual(money);
  },
);

it('moves no money while the output is uncertain, and lets later evidence close it', async () => {
  const orderNo = await paidOrder();

  await doubt(orderNo);
  expect(await shop.view(orderNo)).toMatchObject({ payment: 'paid', fulfilment: 'review' });
  expect(moneyOf(orderNo)).toEqual({ shared: [], refunds: [] });

  await finish(orderNo, 10);
  await doubt(orderNo);
  expect(await shop.view(orderNo)).toMatchObject({ fulfilment: 'delivered' });
  expect(moneyOf(orderNo)).toEqual({ shared: [1_000], refunds: [] });
});

it('alerts and keeps the first outcome when a second result disagrees', async () => {
  const orderNo = await paidOrder();

  await finish(orderNo, 0);
  await finish(orderNo, 10);

  expect(await shop.view(orderNo)).toMatchObject({ fulfilment: 'failed', delivered: 0 });
  expect(moneyOf(orderNo)).toEqual({ shared: [], refunds: [1_000] });
  expect(shop.bed.events(AlertRaised, { orderNo })).toMatchObject([
    { kind: 'output_unpaid', tenantId: 't1' },
  ]);
});

it('sends an impossible count to review', async () => {
  const orderNo = await paidOrder();

  await finish(orderNo, 11);

  expect(await shop.view(orderNo)).toMatchObject({ fulfilment: 'review', delivered: 0 });
  expect(moneyOf(orderNo)).toEqual({ shared: [], refunds: [] });
});

it('delivers nothing for a payment of another amount, and alerts', async () => {
  const orderNo = await shop.orderCoins();

  const subject = await shop.bed.send(PaymentSucceeded, shop.paymentOf(orderNo, 999));

  await eventually(() => expect(shop.bed.events(AlertRaised, { subject })).toHaveLength(1));
  expect(await shop.view(orderNo)).toMatchObject({ payment: 'pending', fulfilment: 'waiting' });
});

it('cannot store a finished order whose amounts do not add up', async () => {
  const orderNo = await paidOrder();
  await finish(orderNo, 7);

  await expect(
    shop.service.database.query('UPDATE orders SET refund_owed_fen = 299 WHERE order_no = $1', [
      orderNo,
    ]),
  ).rejects.toThrow('every_fen_accounted_for');
});

describe('an order that expires', () => {
  async function expiredOrder() {
    const request = { customer, idempotencyKey: crypto.randomUUID(), purchase: tenCoins };
    const { orderNo } = await shop.bed.bus.demand(Orders.placeOrder, request);
    await shop.service.database.query('UPDATE orders SET expires_at = now() WHERE order_no = $1', [
      orderNo,
    ]);
    await eventually(() =>
      expect(shop.bed.events(PaymentCloseRequested, { orderNo })).toHaveLength(1),
    );
    return { orderNo, request };
  }

  const close = (orderNo: string) => shop.bed.deliver(shop.service, PaymentClosed, { orderNo });

  it('is closed only on the word of the payment service', async () => {
    const { orderNo, request } = await expiredOrder();
    expect(await shop.view(orderNo)).toMatchObject({ payment: 'pending' });

    await close(orderNo);

    expect(await shop.view(orderNo)).toMatchObject({ payment: 'closed', fulfilment: 'failed' });
    expect(await shop.bed.bus.call(Orders.placeOrder, request)).toMatchObject({
      code: 'order_closed',
    });
    expect(shop.bed.events(PaymentCloseRequested, { orderNo })).toHaveLength(1);
  });

  it('is delivered if its payment comes first', async () => {
    const { orderNo } = await expiredOrder();

    await shop.pay(orderNo);
    await close(orderNo);

    expect(await shop.view(orderNo)).toMatchObject({ payment: 'paid', fulfilment: 'in_progress' });
  });

  it('is refunded, and not delivered, if its payment comes after the close', async () => {
    const { orderNo } = await expiredOrder();

    await close(orderNo);
    await shop.pay(orderNo);
    await refund(orderNo);

    expect(await shop.view(orderNo)).toMatchObject({
      payment: 'refunded',
      fulfilment: 'failed',
      refundedFen: 1_000,
    });
    expect(shop.bed.events(CoinsRequested, { orderNo })).toEqual([]);
  });
});

import {
  AlertRaised,
  CoinsRequested,
  DoubtCause,
  FulfilmentUncertain,
  OrderCompleted,
  Orders,
  PaymentClosed,
  PaymentCloseRequested,
  RefundRequested,
  StaffAction,
  toDate,
  TopUpCompleted,
} from '#libs/contracts';
import { fence } from '#test/restore';
import { order } from '../src/index.js';
import { newPurse, topUps } from './purse.js';
import { arcade, customer, openShop, printer, type Shop } from './shop.js';

const { COMPLETE, REFUND, RETRY } = StaffAction;

let shop: Shop;
beforeAll(async () => {
  shop = await openShop();
  await shop.sell({ ...arcade, topUps }, printer);
});
afterAll(() => shop.bed.close());

const restore = () => fence(shop.bed, order);
const inspect = (orderNo: string) => shop.bed.bus.demand(Orders.inspectOrder, { orderNo });
const preview = (orderNo: string, action: StaffAction, delivered?: number) =>
  shop.bed.bus.call(Orders.previewDecision, { proposal: { orderNo, action, delivered } });

async function expectHeld(orderNo: string) {
  expect(await shop.view(orderNo)).toMatchObject({ payment: 'paid', fulfilment: 'review' });
  expect(await inspect(orderNo)).toMatchObject({
    restored: true,
    doubt: { cause: DoubtCause.RESTORED },
    actions: [COMPLETE, REFUND],
  });
  const announced = await shop.announced(orderNo);
  expect(announced(AlertRaised)).toContainEqual(expect.objectContaining({ kind: 'order_held' }));
  expect([...announced(RefundRequested), ...announced(OrderCompleted)]).toEqual([]);
}

it('holds what was unfinished, once, and leaves alone what had ended or comes later', async () => {
  const [open, ended] = [await shop.paidPrint(), await shop.paidPrint()];
  await shop.finishPrint(ended, { delivered: 22 });
  await shop.orderCoins();

  expect(await restore()).toBe('Orders sent to review: 1. Unpaid ones that go there if paid: 1.');
  expect(await restore()).toBe('Orders sent to review: 0. Unpaid ones that go there if paid: 0.');

  await expectHeld(open);
  expect(await shop.steps(open, 'order_in_review')).toHaveLength(1);
  expect(await inspect(ended)).toMatchObject({ restored: false });
  expect(await shop.view(await shop.paidPrint())).toMatchObject({ fulfilment: 'in_progress' });
});

it('holds an order that turns out to be paid, and dates its request before the restore', async () => {
  const orderNo = await shop.orderCoins();
  const before = Date.now();
  await restore();

  await shop.pay(orderNo);

  await expectHeld(orderNo);
  const [request] = (await shop.announced(orderNo))(CoinsRequested);
  expect(toDate(request.waitingSince).getTime()).toBeLessThanOrEqual(before);
});

it("lets WeChat's answer decide an order that its customer cancels", async () => {
  const [paid, unpaid] = [await shop.orderCoins(), await shop.orderCoins()];
  await restore();
  for (const orderNo of [paid, unpaid]) {
    await shop.bed.bus.demand(Orders.cancelOrder, { customer, orderNo });
    expect((await shop.announced(orderNo))(PaymentCloseRequested)).toHaveLength(1);
  }

  await shop.pay(paid);
  await shop.bed.deliver(shop.service, PaymentClosed, { orderNo: unpaid });

  await expectHeld(paid);
  expect(await shop.view(unpaid)).toMatchObject({ payment: 'closed', fulfilment: 'failed' });
});

it('allows no retry, even of an order that was ready for one', async () => {
  const orderNo = await shop.paidPrint();
  const doubt = { orderNo, round: 1, reason: 'The printer forgot it.', atLeast: 2, ended: true };
  await shop.bed.deliver(shop.service, FulfilmentUncertain, doubt);
  expect((await inspect(orderNo)).actions).toContain(RETRY);

  await restore();

  await expectHeld(orderNo);
  expect((await inspect(orderNo)).doubt.reason).toContain('The printer forgot it.');
  expect(await preview(orderNo, RETRY, 2)).toMatchObject({ code: 'order_restored' });
});

it.each([0, 21])('refunds nothing on a result of %i out of 22', async (delivered) => {
  const orderNo = await shop.paidPrint();
  await restore();

  await shop.finishPrint(orderNo, { delivered });

  await expectHeld(orderNo);
  expect(await inspect(orderNo)).toMatchObject({ reported: delivered });
});

it('is closed by proof that all came out', async () => {
  const orderNo = await shop.paidPrint();
  await restore();

  await shop.finishPrint(orderNo, { delivered: 22 });

  expect(await shop.view(orderNo)).toMatchObject({ fulfilment: 'delivered' });
});

describe('a top-up that turns out to be paid', () => {
  async function heldTopUp(topUpId = 'small', amountFen = 1_000) {
    const purse = newPurse(shop);
    const { orderNo } = await purse.askTopUp({ topUpId });
    await restore();
    await shop.pay(orderNo, amountFen);
    await expectHeld(orderNo);
    expect(await purse.balance()).toEqual([0, 0, 0]);
    return { purse, orderNo };
  }

  it('is credited only by staff, and only whole', async () => {
    const { purse, orderNo } = await heldTopUp();

    expect(await preview(orderNo, COMPLETE, 11)).toMatchObject({ code: 'invalid_count' });
    await shop.decide(orderNo, COMPLETE);

    expect(await purse.balance()).toEqual([12, 0, 1_000]);
    const announced = await shop.announced(orderNo);
    expect([announced(TopUpCompleted).length, announced(OrderCompleted).length]).toEqual([1, 0]);
  });

  it('can be refunded instead', async () => {
    const { purse, orderNo } = await heldTopUp();

    await shop.decide(orderNo, REFUND);

    expect(await purse.balance()).toEqual([0, 0, 0]);
    expect((await shop.announced(orderNo))(RefundRequested)).toMatchObject([{ amountFen: 1_000 }]);
  });

  it('keeps its room in the wallet', async () => {
    const { purse } = await heldTopUp('large', 600_000);

    expect(await purse.askTopUp({ topUpId: 'large' })).toMatchObject({ code: 'wallet_full' });
  });
});

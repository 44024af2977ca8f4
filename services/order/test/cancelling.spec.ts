import {
  CoinsRequested,
  Evidence,
  FulfilmentFinished,
  FulfilmentUncertain,
  Orders,
  PaymentClosed,
  PaymentCloseRequested,
  PrintJobs,
  PrintRequested,
  PrintStage,
  RefundRequested,
  Refusal,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { customer, openShop, printPolicy, type Shop, tenCoins } from './shop.js';

const cancelJob = jest.fn();

let shop: Shop;
beforeAll(async () => {
  shop = await openShop();
  await shop.bed.answer(PrintJobs.cancelJob, cancelJob);
});
beforeEach(() => {
  cancelJob.mockReset().mockImplementation(async ({ request: { orderNo, round } }) => {
    const result = { orderNo, round, ordered: 22, delivered: 0, evidence: Evidence.NEVER_SENT };
    await shop.bed.send(FulfilmentFinished, result);
    return {};
  });
  return shop.reset();
});
afterAll(() => shop.bed.close());

const cancel = (orderNo: string, who = customer) =>
  shop.bed.bus.call(Orders.cancelOrder, { customer: who, orderNo }, { timeoutMs: 15_000 });
const refundsOf = async (orderNo: string) => (await shop.announced(orderNo))(RefundRequested);

describe('a paid print', () => {
  it('is refunded once, however often it is cancelled', async () => {
    const orderNo = await shop.paidPrint();

    const answers = await Promise.all([1, 2, 3].map(() => cancel(orderNo)));
    await shop.finishPrint(orderNo);
    answers.push(await cancel(orderNo));

    expect(answers).toMatchObject(Array(4).fill({ order: { orderNo } }));
    expect(await shop.view(orderNo)).toMatchObject({ payment: 'refunding', fulfilment: 'failed' });
    expect(await refundsOf(orderNo)).toMatchObject([{ amountFen: 440, reason: '订单已取消' }]);
    expect(await shop.steps(orderNo, 'cancel_requested')).toEqual(['The customer asked to cancel']);
    expect(cancelJob.mock.calls[0]).toMatchObject([
      {
        request: { round: 1, printerId: 'p1', fileId: 'f1', impressions: 22, policy: printPolicy },
      },
    ]);
  });

  it("is not refunded on dispatch's answer alone", async () => {
    const orderNo = await shop.paidPrint();
    cancelJob.mockReturnValue({});

    expect(await cancel(orderNo)).toMatchObject({ order: { orderNo } });

    expect(await shop.view(orderNo)).toMatchObject({ payment: 'paid', fulfilment: 'in_progress' });
    expect(await refundsOf(orderNo)).toEqual([]);
  });

  it('goes on after the gate, and is then finished like any other', async () => {
    const orderNo = await shop.paidPrint();
    cancelJob.mockReturnValue(Refusal.conflict('already_printing', 'Too late.'));

    expect(await cancel(orderNo)).toMatchObject({ kind: 'conflict', code: 'already_printing' });
    await shop.finishPrint(orderNo, { delivered: 22 });

    expect(await cancel(orderNo)).toMatchObject({ code: 'order_finished' });
    expect(await refundsOf(orderNo)).toEqual([]);
  });

  it('can be cancelled again after dispatch broke off', async () => {
    const orderNo = await shop.paidPrint();
    cancelJob.mockRejectedValueOnce(new Error('crash'));

    await expect(cancel(orderNo)).rejects.toThrow('broke off');
    expect(await refundsOf(orderNo)).toEqual([]);

    expect(await cancel(orderNo)).toMatchObject({ order: { orderNo } });
    expect(cancelJob).toHaveBeenCalledTimes(2);
  });
});

describe('an unpaid order', () => {
  it('is closed at WeChat once, and its key gives no way to pay', async () => {
    const request = { customer, idempotencyKey: crypto.randomUUID(), purchase: tenCoins };
    const { orderNo } = await shop.bed.bus.demand(Orders.placeOrder, request);

    await Promise.all([cancel(orderNo), cancel(orderNo)]);

    expect(await shop.view(orderNo)).toMatchObject({ payment: 'pending', fulfilment: 'failed' });
    expect(await shop.bed.bus.call(Orders.placeOrder, request)).toMatchObject({
      code: 'order_closed',
      message: expect.stringContaining('was cancelled'),
    });
    await shop.bed.deliver(shop.service, PaymentClosed, { orderNo });
    expect(await shop.view(orderNo)).toMatchObject({ payment: 'closed', fulfilment: 'failed' });
    expect(await cancel(orderNo)).toMatchObject({ order: { orderNo } });
    expect((await shop.announced(orderNo))(PaymentCloseRequested)).toHaveLength(1);
  });

  it.each([
    ['coins', () => shop.orderCoins(), 1_000],
    ['a print', () => shop.orderPrint(), 440],
  ])(
    'for %s is refunded, and nothing comes out, if the payment wins',
    async (_kind, place, amountFen) => {
      const orderNo = await place();

      await cancel(orderNo);
      await shop.pay(orderNo, amountFen);
      await shop.pay(orderNo, amountFen);

      expect(await shop.view(orderNo)).toMatchObject({
        payment: 'refunding',
        fulfilment: 'failed',
      });
      const events = await shop.announced(orderNo);
      expect(events(RefundRequested)).toMatchObject([{ amountFen }]);
      expect([...events(CoinsRequested), ...events(PrintRequested)]).toEqual([]);
    },
  );
});

it("refuses paid coins, an order in review and another customer's, without asking dispatch", async () => {
  const [coins, print] = [await shop.orderCoins(), await shop.paidPrint()];
  await shop.pay(coins);
  const doubt = { orderNo: print, round: 1, reason: 'Silence', atLeast: 0, ended: false };

  expect(await cancel(coins)).toMatchObject({ code: 'coins_not_cancellable' });
  expect(await cancel(print, { ...customer, openId: 'bob' })).toMatchObject({
    code: 'order_not_found',
  });
  await shop.bed.deliver(shop.service, FulfilmentUncertain, doubt);
  expect(await cancel(print)).toMatchObject({ code: 'order_in_review' });

  expect(cancelJob).not.toHaveBeenCalled();
  expect(await shop.steps(print, 'cancel_requested')).toEqual([]);
});

describe('progress', () => {
  const progress = {
    stage: PrintStage.QUEUED,
    jobsAhead: 2,
    printed: 0,
    holdup: 'no_paper',
    cancellable: true,
    reassignable: false,
  };
  const follow = async (orderNo: string) =>
    (await shop.bed.bus.demand(Orders.getOrder, { customer, orderNo })).order;

  it('reaches the customer and staff while a print is in progress, and only then', async () => {
    await shop.bed.answer(PrintJobs.getProgress, () => ({ progress }));
    const [orderNo, coins] = [await shop.orderPrint(), await shop.orderCoins()];
    expect((await follow(orderNo)).progress).toBeUndefined();

    await shop.pay(orderNo, 440);
    await shop.pay(coins);
    const shown = { progress, holdupMessage: 'The printer is waiting for paper.' };
    // It is left out of any view for which it takes over a second.
    await eventually(async () =>
      expect([await follow(orderNo), await shop.view(orderNo)]).toMatchObject([shown, shown]),
    );
    expect((await follow(coins)).progress).toBeUndefined();

    await shop.finishPrint(orderNo, { delivered: 22 });
    expect((await follow(orderNo)).progress).toBeUndefined();
  });

  it('is left out when dispatch is away or does not answer', async () => {
    const orderNo = await shop.paidPrint();
    await shop.bed.silence(PrintJobs.getProgress);
    const whileAway = await follow(orderNo);

    let release;
    const answer = new Promise((resolve) => (release = resolve));
    await shop.bed.answer(PrintJobs.getProgress, () => answer);
    const whileSlow = await follow(orderNo).finally(() => release({ progress }));

    expect(whileAway).toMatchObject({ orderNo });
    expect(whileAway.progress).toBeUndefined();
    expect(whileSlow).toEqual(whileAway);
  });
});

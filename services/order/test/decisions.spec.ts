import {
  AlertRaised,
  CoinFulfilment,
  CoinsCancelRequested,
  CoinsRequested,
  Evidence,
  FulfilmentFinished,
  FulfilmentState,
  FulfilmentUncertain,
  OnFailure,
  OrderCompleted,
  Orders,
  PrintCancelRequested,
  RefundRequested,
  Refusal,
  StaffAction,
} from '#libs/contracts';
import { arcade, grounds, openShop, printPolicy, type Shop } from './shop.js';

const { COMPLETE, REFUND, RETRY } = StaffAction;

let shop: Shop;
beforeAll(async () => (shop = await openShop()));
beforeEach(() => shop.reset());
afterAll(() => shop.bed.close());

async function paidOrder(policy = {}) {
  await shop.sell({ ...arcade, payoutPolicy: { ...arcade.payoutPolicy, ...policy } });
  const orderNo = await shop.orderCoins();
  await shop.reset();
  await shop.pay(orderNo);
  return orderNo;
}

function finish(orderNo: string, result: object) {
  const base = { orderNo, round: 1, ordered: 10, delivered: 0, evidence: Evidence.BOARD_RECEIPT };
  return shop.bed.deliver(shop.service, FulfilmentFinished, { ...base, ...result });
}

function doubt(orderNo: string, details = {}) {
  const base = { orderNo, round: 1, reason: 'Unknown.', atLeast: 0, ended: false };
  return shop.bed.deliver(shop.service, FulfilmentUncertain, { ...base, ...details });
}

/** Previews a decision, and returns a function that makes it. */
async function prepare(orderNo: string, action: StaffAction, delivered?: number) {
  const proposal = { orderNo, action, delivered };
  const { effect } = await shop.bed.bus.demand(Orders.previewDecision, { proposal });
  return () => shop.bed.bus.call(Orders.decideOrder, { proposal, expected: effect, grounds });
}

const decide: Shop['decide'] = (...decision) => shop.decide(...decision);
const preview = (proposal) => shop.bed.bus.call(Orders.previewDecision, { proposal });
const inspect = (orderNo: string) => shop.bed.bus.demand(Orders.inspectOrder, { orderNo });

/** All that the order has announced, once its outbox is empty. */
async function told(orderNo: string) {
  const events = await shop.announced(orderNo);
  return {
    asked: events(CoinsRequested).map(({ round, coins }) => [round, coins]),
    shared: events(OrderCompleted).map(({ deliveredFen }) => deliveredFen),
    refunds: events(RefundRequested).map(({ amountFen }) => amountFen),
    alerts: events(AlertRaised).map(({ kind }) => kind),
  };
}

it('asks for coins under the policy that held when the order was placed', async () => {
  const orderNo = await paidOrder({ waitSeconds: 7, receiptLimitSeconds: 9 });
  expect(shop.bed.events(CoinsRequested, { orderNo })).toMatchObject([
    { waitSeconds: 7, receiptLimitSeconds: 9 },
  ]);
});

it('completes an order in review, and records who, why, both states and the evidence', async () => {
  const orderNo = await paidOrder();
  await doubt(orderNo);

  await decide(orderNo, COMPLETE, 7);

  expect(await told(orderNo)).toMatchObject({ shared: [700], refunds: [300] });
  expect(await inspect(orderNo)).toMatchObject({
    actions: [],
    decisions: [
      {
        action: COMPLETE,
        grounds,
        before: { fulfilment: FulfilmentState.REVIEW, delivered: 0 },
        after: { fulfilment: FulfilmentState.PARTIAL, delivered: 7 },
      },
    ],
  });
});

it('lets one of several simultaneous decisions through', async () => {
  const orderNo = await paidOrder();
  await doubt(orderNo, { ended: true });
  const prepared = [
    await prepare(orderNo, REFUND),
    await prepare(orderNo, REFUND),
    await prepare(orderNo, COMPLETE),
    await prepare(orderNo, RETRY, 0),
    await prepare(orderNo, RETRY, 0),
  ];

  const answers = await Promise.all(prepared.map((make) => make()));

  expect(answers.filter((answer) => !(answer instanceof Refusal))).toHaveLength(1);
  const { asked, shared, refunds } = await told(orderNo);
  expect([...asked.slice(1), ...shared, ...refunds]).toHaveLength(1);
  expect((await inspect(orderNo)).decisions).toHaveLength(1);
});

it('refuses a decision when the machine has said more since the preview', async () => {
  const orderNo = await paidOrder();
  await doubt(orderNo);
  const refund = await prepare(orderNo, REFUND);

  await doubt(orderNo, { atLeast: 8, ended: true });

  expect(await refund()).toMatchObject({ code: 'order_changed' });
  expect(await told(orderNo)).toMatchObject({ refunds: [] });
});

it("does not find another tenant's order", async () => {
  const proposal = { orderNo: await paidOrder(), action: REFUND };
  const { effect } = await preview(proposal);
  const foreign = { ...proposal, tenantId: 'other' };

  expect(await preview(foreign)).toMatchObject({ code: 'order_not_found' });
  expect(
    await shop.bed.bus.call(Orders.decideOrder, { proposal: foreign, expected: effect, grounds }),
  ).toMatchObject({ code: 'order_not_found' });
});

describe('a refund in mid-sale', () => {
  it('asks for the payout to be cancelled, and takes its confirmation quietly', async () => {
    const orderNo = await paidOrder();

    await decide(orderNo, REFUND);
    await finish(orderNo, { evidence: Evidence.NEVER_SENT });

    expect(await told(orderNo)).toMatchObject({ shared: [], refunds: [1_000], alerts: [] });
    expect(shop.bed.events(CoinsCancelRequested).at(-1)).toMatchObject({
      request: { orderNo, round: 1, imei: arcade.deviceId, coins: 10 },
    });
  });

  it('asks for a print to be cancelled', async () => {
    const orderNo = await shop.paidPrint();

    await decide(orderNo, REFUND);

    expect(await told(orderNo)).toMatchObject({ refunds: [440] });
    expect(shop.bed.events(PrintCancelRequested)).toMatchObject([
      { request: { orderNo, policy: printPolicy }, letFinish: false },
    ]);
  });

  it('waits until the fulfilment service is there to hear of it', async () => {
    const orderNo = await paidOrder();
    await shop.bed.silence(CoinFulfilment.checkDevice);
    await expect(preview({ orderNo, action: REFUND })).rejects.toThrow('broke off');
  });

  it.each([
    ['a receipt', (orderNo) => finish(orderNo, { delivered: 10 }), 1_000],
    ['a lower bound', (orderNo) => doubt(orderNo, { atLeast: 4, ended: true }), 400],
  ])('stands against %s, which shows as a loss', async (_case, report, lossFen) => {
    const orderNo = await paidOrder();
    await decide(orderNo, REFUND);

    await report(orderNo);

    expect(await inspect(orderNo)).toMatchObject({ lossFen, order: { delivered: 0 } });
    expect(await told(orderNo)).toMatchObject({
      shared: [],
      refunds: [1_000],
      alerts: ['output_unpaid'],
    });
  });
});

it('alerts when a board denies what staff completed', async () => {
  const orderNo = await paidOrder();
  await doubt(orderNo);
  await decide(orderNo, COMPLETE);

  await finish(orderNo, { delivered: 0 });

  expect(await told(orderNo)).toMatchObject({
    shared: [1_000],
    refunds: [],
    alerts: ['result_disputed'],
  });
});

describe('a clear failure', () => {
  it('is refunded by default', async () => {
    const orderNo = await paidOrder();
    await finish(orderNo, { fault: 'jam' });
    expect(await told(orderNo)).toMatchObject({ refunds: [1_000] });
  });

  it('waits for a retry where the tenant says so, and then earns once', async () => {
    const orderNo = await paidOrder({ onFailure: OnFailure.REVIEW });
    await finish(orderNo, { fault: 'jam' });
    await finish(orderNo, { fault: 'jam' });
    expect(await shop.view(orderNo)).toMatchObject({ payment: 'paid', fulfilment: 'review' });

    await decide(orderNo, RETRY, 0);
    await finish(orderNo, { fault: 'jam' });
    await doubt(orderNo);
    expect(await shop.view(orderNo)).toMatchObject({ fulfilment: 'in_progress' });
    await finish(orderNo, { round: 2, delivered: 10 });

    expect(await told(orderNo)).toEqual({
      asked: [
        [1, 10],
        [2, 10],
      ],
      shared: [1_000],
      refunds: [],
      alerts: ['order_held'],
    });
  });
});

describe('a retry', () => {
  it('asks only for the rest, and refunds what that round does not deliver', async () => {
    const orderNo = await paidOrder();
    await doubt(orderNo, { atLeast: 3, ended: true });

    await decide(orderNo, RETRY, 4);
    await finish(orderNo, { round: 2, ordered: 6, delivered: 5, fault: 'empty' });

    const { asked, ...money } = await told(orderNo);
    expect(asked.at(-1)).toEqual([2, 6]);
    expect(money).toEqual({ shared: [900], refunds: [100], alerts: [] });
    expect(await shop.view(orderNo)).toMatchObject({ fulfilment: 'partial', delivered: 9 });
  });

  it('is refused until the board has answered, in whichever order the news arrives', async () => {
    const orderNo = await paidOrder();
    const proposal = { orderNo, action: RETRY, delivered: 0 };
    await doubt(orderNo);
    expect(await preview(proposal)).toMatchObject({ code: 'machine_unanswered' });

    await doubt(orderNo, { ended: true });
    await doubt(orderNo);

    expect(await preview(proposal)).toMatchObject({ effect: { after: { round: 2 } } });
  });

  it('is refused while the machine is still jammed', async () => {
    const orderNo = await paidOrder();
    await doubt(orderNo, { ended: true });
    await shop.bed.answer(CoinFulfilment.checkDevice, () => ({ unavailableReason: 'jam' }));

    expect(await preview({ orderNo, action: RETRY, delivered: 0 })).toMatchObject({
      code: 'machine_unavailable',
      message: expect.stringContaining('jam'),
    });
  });
});

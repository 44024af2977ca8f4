import {
  CoinFulfilment,
  CoinsRequested,
  FulfilmentUncertain,
  nameOf,
  OrderCompleted,
  Orders,
  PaidWith,
  PurchaseKind,
  RefundRequested,
  Refusal,
  StaffAction,
  TopUpCompleted,
  WalletEntryKind,
  Wallets,
} from '#libs/contracts';
import { newPurse, note, topUps } from './purse.js';
import { arcade, openShop, printer, type Shop } from './shop.js';

let shop: Shop;
let purse: ReturnType<typeof newPurse>;
beforeAll(async () => (shop = await openShop()));
beforeEach(async () => {
  await shop.reset();
  await shop.sell({ ...arcade, topUps });
  purse = newPurse(shop);
});
afterAll(() => shop.bed.close());

const call = (contract, request) => shop.bed.bus.call(contract, request);
const jam = () => shop.bed.answer(CoinFulfilment.checkDevice, () => ({ unavailableReason: 'jam' }));
const atOnce = (count: number, act) => Promise.all(Array.from({ length: count }, act));
const codesOf = (answers) => answers.map((answer) => answer.code ?? 'ok').sort();
const scan = () =>
  call(Orders.describeMachine, { customer: purse.customer, machineCode: arcade.id });

describe('a top-up', () => {
  it('is credited once, needs no board, and asks for no output', async () => {
    await jam();
    const orderNo = await purse.topUp();
    await shop.pay(orderNo);

    expect(await purse.balance()).toEqual([12, 0, 1_000]);
    expect(await shop.view(orderNo)).toMatchObject({
      purchase: PurchaseKind.TOP_UP,
      paidWith: PaidWith.WECHAT,
      fulfilment: 'delivered',
      delivered: 12,
    });
    const events = await shop.announced(orderNo);
    expect(events(TopUpCompleted)).toMatchObject([{ transactionId: `tx-${orderNo}` }]);
    expect([...events(OrderCompleted), ...events(CoinsRequested)]).toEqual([]);
    expect(await purse.moved(orderNo)).toEqual([1_000]);
    expect(await scan()).toMatchObject({
      topUps,
      wallet: { availableCoins: 12 },
      takesWalletCoins: false,
    });
    expect(await purse.spend(1)).toMatchObject({ code: 'machine_unavailable', reason: 'jam' });
  });

  it('is refunded, not credited, if it is paid after it was cancelled', async () => {
    const { orderNo } = await purse.askTopUp();
    await shop.bed.bus.demand(Orders.cancelOrder, { customer: purse.customer, orderNo });
    await shop.pay(orderNo);
    await purse.payBack(orderNo);
    expect(await shop.view(orderNo)).toMatchObject({ payment: 'refunded', fulfilment: 'failed' });
    expect(await purse.balance()).toEqual([0, 0, 0]);
  });

  it.each([
    [{ topUpId: 'other' }, {}, 'top_up_not_found'],
    [{ expectedBonusCoins: 3 }, {}, 'offer_changed'],
    [{ expectedPriceFen: 900 }, {}, 'offer_changed'],
    [{}, { topUps: [] }, 'top_ups_not_on_sale'],
    [{}, { inactive: true }, 'machine_unavailable'],
    [{}, { topUps: [{ ...topUps[0], bonusCoins: 100_000 }] }, 'wallet_full'],
  ])('of %j at a machine with %j is refused', async (choice, changes, code) => {
    await shop.sell({ ...arcade, topUps, ...changes });
    expect(await purse.askTopUp(choice)).toMatchObject({ code });
    expect(await purse.list()).toEqual([]);
  });

  it('holds its room in the wallet while it can be paid', async () => {
    const large = { topUpId: 'large' };
    const twins = await atOnce(3, () => purse.askTopUp(large, 'key'));
    const { orderNo } = twins[0];
    expect(twins).toMatchObject([{ orderNo }, { orderNo }, { orderNo }]);
    expect(await purse.askTopUp(large)).toMatchObject({ code: 'wallet_full' });

    await call(Orders.cancelOrder, { customer: purse.customer, orderNo });
    expect(codesOf(await atOnce(2, () => purse.askTopUp(large)))).toEqual(['ok', 'wallet_full']);
  });
});

describe('a spend', () => {
  beforeEach(() => purse.topUp());

  it('captures 7 coins before a jam, and releases the rest', async () => {
    const { orderNo, amountFen, payParams } = await purse.spend(11);
    expect([amountFen, payParams]).toEqual([1_000, undefined]);
    expect(await purse.balance()).toEqual([1, 11, 1_000]);
    await purse.finish(orderNo, 11, 7);
    await purse.finish(orderNo, 11, 7);

    expect(await purse.balance()).toEqual([5, 0, 300]);
    expect(await shop.view(orderNo)).toMatchObject({
      paidWith: PaidWith.WALLET,
      payment: 'partly_refunded',
      fulfilment: 'partial',
      refundedFen: 300,
      returnedCoins: 4,
    });
    const events = await shop.announced(orderNo);
    expect(events(CoinsRequested)).toMatchObject([{ coins: 11, fromWallet: true }]);
    expect(events(OrderCompleted).map((sale) => [sale.deliveredFen, sale.transactionId])).toEqual([
      [700, undefined],
    ]);
    expect(events(RefundRequested)).toEqual([]);
    expect(await purse.moved(orderNo)).toEqual([-700]);
  });

  it('never overdraws, and bonus coins are worth nothing', async () => {
    const answers = await atOnce(8, () => purse.spend(2));
    expect(codesOf(answers)).toEqual([
      ...Array(2).fill('insufficient_coins'),
      ...Array(6).fill('ok'),
    ]);
    expect(await purse.balance()).toEqual([0, 12, 1_000]);

    const { orderNo } = answers.find(({ amountFen }) => amountFen === 0);
    await purse.finish(orderNo, 2, 2);
    expect(await purse.moved(orderNo)).toEqual([]);
    expect((await shop.announced(orderNo))(OrderCompleted)).toMatchObject([{ deliveredFen: 0 }]);
  });

  it('freezes once for twins, even of the last coins', async () => {
    const twins = await atOnce(5, () => purse.spend(12, 'key'));
    const { orderNo } = twins[0];
    expect(twins).toMatchObject(Array(5).fill({ orderNo }));
    expect(await purse.spend(11, 'key')).toMatchObject({ code: 'idempotency_key_reused' });
    expect(await purse.balance()).toEqual([0, 12, 1_000]);
    expect((await shop.announced(orderNo))(CoinsRequested)).toHaveLength(1);
  });

  it('needs no offer or top-up on sale, but the same system and an arcade machine', async () => {
    await shop.sell({ ...arcade, offers: [] });
    expect(await scan()).toMatchObject({ unavailableReason: 'no_offers', takesWalletCoins: true });
    expect(await purse.spend(1)).toMatchObject({ amountFen: 100 });
    expect(await purse.spend(1_001)).toMatchObject({ code: 'invalid_count' });

    for (const elsewhere of [{ systemId: 'r2' }, { tenantId: 't2' }]) {
      await shop.sell({ ...arcade, ...elsewhere });
      expect(await purse.spend(1)).toMatchObject({ code: 'insufficient_coins' });
    }
    await shop.sell({ ...printer, id: arcade.id });
    expect(await purse.spend(1)).toMatchObject({ code: 'quote_required' });
  });

  async function inReview(atLeast = 0) {
    const { orderNo } = await purse.spend(10);
    const doubt = { orderNo, round: 1, reason: 'Silence.', atLeast, ended: true };
    await shop.bed.deliver(shop.service, FulfilmentUncertain, doubt);
    expect(await purse.balance()).toEqual([2, 10, 1_000]);
    return orderNo;
  }

  it('stays frozen in review and through a retry', async () => {
    const orderNo = await inReview(3);
    await shop.decide(orderNo, StaffAction.RETRY, 3);
    expect(await purse.balance()).toEqual([2, 10, 1_000]);
    await purse.finish(orderNo, 7, 7, 2);
    expect(await purse.balance()).toEqual([2, 0, 0]);
    expect(await shop.view(orderNo)).toMatchObject({ payment: 'paid', fulfilment: 'delivered' });
  });

  it.each([
    [StaffAction.COMPLETE, 4, [8, 0, 600], 'partly_refunded', 600],
    [StaffAction.REFUND, undefined, [12, 0, 1_000], 'refunded', 1_000],
  ])(
    'is settled by decision %i, whatever comes later',
    async (action, count, balance, payment, lossFen) => {
      const orderNo = await inReview();
      await shop.decide(orderNo, action, count);
      await purse.finish(orderNo, 10, 10);
      expect(await purse.balance()).toEqual(balance);
      expect(await shop.view(orderNo)).toMatchObject({ payment });
      expect(await call(Orders.inspectOrder, { orderNo })).toMatchObject({ lossFen });
    },
  );
});

describe('a refund of the wallet', () => {
  it('owes each top-up its unspent paid coins once, and captures them when it is paid', async () => {
    const [first, second] = [await purse.topUp(), await purse.topUp()];
    await purse.finish((await purse.spend(3)).orderNo, 3, 3);
    await shop.sell(arcade);
    expect((await purse.show()).refund).toMatchObject({
      amountFen: 1_700,
      coins: 17,
      forfeitedCoins: 4,
    });
    expect(await purse.refund(2_000)).toMatchObject({ code: 'wallet_changed' });

    const answers = await atOnce(3, () => purse.refund(1_700));
    expect(codesOf(answers)).toEqual(['nothing_to_refund', 'nothing_to_refund', 'ok']);
    expect(await purse.balance()).toEqual([0, 17, 1_700]);

    for (const orderNo of [first, second, first]) await purse.payBack(orderNo);
    expect(await purse.balance()).toEqual([0, 0, 0]);
    expect(await purse.moved(first)).toEqual([1_000, -700]);
    expect(await shop.view(first)).toMatchObject({ payment: 'partly_refunded', refundedFen: 700 });
    expect(await shop.view(second)).toMatchObject({ payment: 'refunded', fulfilment: 'delivered' });
  });

  it('races a spend for the same coins, and only one gets them', async () => {
    await purse.topUp();
    const [refund, spend] = await Promise.all([purse.refund(1_000), purse.spend(5)]);
    expect([refund, spend].filter((answer) => answer instanceof Refusal)).toHaveLength(1);
    expect(await purse.balance()).toEqual(
      refund instanceof Refusal ? [7, 5, 1_000] : [0, 10, 1_000],
    );
  });

  it('leaves frozen coins for a second refund, which can be owed beside the first', async () => {
    const topUp = await purse.topUp();
    const { orderNo } = await purse.spend(4);
    await purse.refund(600);
    await purse.finish(orderNo, 4, 0);
    expect(await purse.balance()).toEqual([4, 6, 1_000]);

    await purse.refund(400);
    await purse.payBack(topUp);
    expect(await purse.balance()).toEqual([0, 0, 0]);
    expect(await shop.view(topUp)).toMatchObject({ payment: 'refunded', refundedFen: 1_000 });
  });

  it('leaves out a top-up that is too old, and says so', async () => {
    const [old] = [await purse.topUp(), await purse.topUp()];
    await shop.service.database.query(
      `UPDATE orders SET paid_at = now() - interval '366 days' WHERE order_no = $1`,
      [old],
    );
    const leftOut = [{ orderNo: old, coins: 10, reason: 'payment_too_old' }];
    expect(await purse.refund(1_000)).toMatchObject({
      refund: { leftOut },
      after: { availableCoins: 12 },
    });
    expect((await purse.refund(1_000)).message).toContain('365 days');
  });
});

describe('a grant', () => {
  const grant = (by, changes = {}, tenantId = 't1') =>
    call(Wallets.grantCoins, {
      grantee: { tenantId, by },
      grantId: purse.customer.openId,
      coins: 5,
      note,
      ...changes,
    });

  it("opens the wallet of an order's customer, once for each grant id", async () => {
    const purchase = { case: 'offer', value: { machineCode: arcade.id, offerId: 'ten' } };
    const placed = await call(Orders.placeOrder, {
      customer: purse.customer,
      idempotencyKey: 'k',
      purchase,
    });
    const by = { case: 'orderNo', value: placed.orderNo };
    expect(await grant(by, {}, 't2')).toMatchObject({ code: 'order_not_found' });
    expect(await grant(by, { coins: 1_001 })).toMatchObject({ code: 'invalid_count' });
    expect(await purse.list()).toEqual([]);

    expect(codesOf(await atOnce(3, () => grant(by)))).toEqual(['ok', 'ok', 'ok']);
    expect(await grant(by, { coins: 6 })).toMatchObject({ code: 'grant_id_reused' });
    expect(await purse.balance()).toEqual([5, 0, 0]);
    expect(await purse.refund(1)).toMatchObject({ code: 'nothing_to_refund' });
  });

  it('keeps its reason for staff, in entries that cannot be changed', async () => {
    await purse.topUp();
    const [{ id: walletId }] = await purse.list();
    await grant({ case: 'walletId', value: walletId });
    const history = async (scope, beforePosition?) =>
      (
        await call(Wallets.listWalletEntries, { scope, walletId, beforePosition, limit: 5 })
      ).entries.map((entry) => [nameOf(WalletEntryKind, entry.kind), entry.note?.reason]);

    expect((await history({ tenantId: 't1' }))[0]).toEqual(['grant', 'Private']);
    expect((await history({ customer: purse.customer }))[0]).toEqual(['grant', undefined]);
    expect(await history({}, 2)).toEqual([['top_up', undefined]]);
    for (const edit of ['UPDATE wallet_entry SET value_fen = 0', 'DELETE FROM wallet_entry']) {
      await expect(shop.service.database.query(edit)).rejects.toThrow('append-only');
    }
  });
});

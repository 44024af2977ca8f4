import {
  CoinsRequested,
  FulfilmentState,
  OrderCompleted,
  OrderRecords,
  OrderReversed,
  Orders,
  RefundRequested,
  sourceOf,
  StaffAction,
  TopUpCompleted,
  toTimestamp,
  WalletMoved,
  Wallets,
} from '#libs/contracts';
import { newPurse, topUps } from './purse.js';
import { arcade, customer, grounds, openShop, type Shop } from './shop.js';

let shop: Shop;
let purse: ReturnType<typeof newPurse>;
beforeAll(async () => {
  shop = await openShop();
  await shop.sell({ ...arcade, topUps });
});
beforeEach(() => {
  purse = newPurse(shop);
});
afterAll(() => shop.bed.close());

const call = (contract, request) => shop.bed.bus.call(contract, request);
const preview = (orderNo, wanted = {}) =>
  call(Orders.previewReversal, { proposal: { orderNo, ...wanted } });

async function sold(delivered = 10) {
  const orderNo = await shop.orderCoins();
  await shop.pay(orderNo);
  await purse.finish(orderNo, 10, delivered);
  return orderNo;
}

async function spent(coins: number) {
  const { orderNo } = await purse.spend(coins);
  await purse.finish(orderNo, coins, coins);
  return orderNo;
}

describe('a finished order', () => {
  it('is refunded in parts, each with the sale as it was first announced', async () => {
    const orderNo = await sold(7);
    await purse.payBack(orderNo);
    await purse.reverse(orderNo, { amountFen: 250 });
    expect(await shop.view(orderNo)).toMatchObject({ payment: 'refunding', refundedFen: 300 });
    expect(await call(Orders.inspectOrder, { orderNo })).toMatchObject({
      lossFen: 250,
      refundable: { amountFen: 450 },
      reversals: [{ grounds, effect: { before: { amountFen: 700 }, after: { amountFen: 450 } } }],
    });

    await purse.reverse(orderNo);
    await purse.payBack(orderNo);
    expect(await shop.view(orderNo)).toMatchObject({
      payment: 'refunded',
      refundedFen: 1_000,
      fulfilment: 'partial',
      delivered: 7,
    });
    const events = await shop.announced(orderNo);
    const [sale] = events(OrderCompleted);
    expect(events(OrderReversed).map(({ fromFen, toFen, sale }) => [fromFen, toFen, sale])).toEqual(
      [
        [700, 450, sale],
        [450, 0, sale],
      ],
    );
    expect(await preview(orderNo)).toMatchObject({ code: 'nothing_to_refund' });
  });

  it('is refunded once for one confirmation', async () => {
    const orderNo = await sold();
    const reverse = await purse.prepareReversal(orderNo, { amountFen: 100 });
    const answers = await Promise.all([reverse(), reverse(), reverse()]);
    expect(answers.filter(({ code }) => code === 'order_changed')).toHaveLength(2);
    expect((await shop.announced(orderNo))(RefundRequested)).toMatchObject([{ amountFen: 100 }]);
  });

  it("is not refunded beyond its charge, its tenant or WeChat's limits", async () => {
    const orderNo = await sold();
    const sql = (statement: string) => shop.service.database.query(statement, [orderNo]);
    for (const wanted of [{ amountFen: 1_001 }, { amountFen: 0 }, { coins: 1 }]) {
      expect(await preview(orderNo, wanted)).toMatchObject({ code: 'invalid_amount' });
    }
    const proposal = { orderNo, tenantId: 't2' };
    expect(await preview(orderNo, proposal)).toMatchObject({ code: 'order_not_found' });
    expect(await call(Orders.reverseOrder, { proposal })).toMatchObject({
      code: 'order_not_found',
    });
    expect(await preview(await shop.orderCoins())).toMatchObject({ code: 'order_not_finished' });
    expect(await preview(await purse.topUp())).toMatchObject({ code: 'order_is_top_up' });

    await sql(`INSERT INTO refund (refund_no, order_no, tenant_id, amount_fen, reason)
               SELECT $1 || n, $1, 't1', 1, '' FROM generate_series(1, 50) AS n`);
    expect(await preview(orderNo)).toMatchObject({ code: 'too_many_refunds' });
    await sql(`UPDATE orders SET paid_at = now() - interval '366 days' WHERE order_no = $1`);
    expect(await preview(orderNo)).toMatchObject({ code: 'payment_too_old' });
    expect((await call(Orders.inspectOrder, { orderNo })).refundable).toBeUndefined();
  });

  it('names the top-ups that paid for the coins that came out', async () => {
    const [first, second] = [await purse.topUp(), await purse.topUp(), await purse.topUp()];
    const { orderNo } = await purse.spend(30);
    await purse.finish(orderNo, 30, 15);

    const [{ deliveredFen, topUps }] = (await shop.announced(orderNo))(OrderCompleted);
    expect(deliveredFen).toBe(1_300);
    expect(topUps).toMatchObject([
      { orderNo: first, transactionId: `tx-${first}`, valueFen: 1_000 },
      { orderNo: second, transactionId: `tx-${second}`, valueFen: 300 },
    ]);
  });

  it("gives a wallet's coins back to their lots, the last ones first", async () => {
    await purse.topUp();
    const orderNo = await spent(12);
    expect(await preview(orderNo, { amountFen: 100 })).toMatchObject({ code: 'invalid_amount' });
    const reverse = await purse.prepareReversal(orderNo, { coins: 1 });
    await reverse();
    expect(await reverse()).toMatchObject({ code: 'order_changed' });
    await purse.reverse(orderNo, { coins: 4 });
    expect((await purse.show()).lots).toMatchObject([
      { paidCoins: 3, bonusCoins: 2, valueFen: 300 },
    ]);

    await purse.reverse(orderNo);
    expect(await purse.balance()).toEqual([12, 0, 1_000]);
    expect(await purse.moved(orderNo)).toEqual([-1_000, 300, 700]);
    expect(await shop.view(orderNo)).toMatchObject({ payment: 'refunded', delivered: 12 });
    const events = await shop.announced(orderNo);
    expect(events(OrderReversed)).toMatchObject([{ toFen: 700 }, { fromFen: 700, toFen: 0 }]);
    expect(events(RefundRequested)).toEqual([]);
  });
});

describe('reconciliation', () => {
  const { listActiveOrders, reannounce } = sourceOf('order');

  async function activeDuring(act, tenantId = 't1') {
    // Past the millisecond of whatever happened last.
    await shop.service.database.query('SELECT pg_sleep(0.002)');
    const from = toTimestamp(new Date());
    await act();
    const until = toTimestamp(new Date(Date.now() + 1));
    return (await call(listActiveOrders, { tenantId, from, until })).orderNos;
  }

  it('finds an order in each period in which its money moved', async () => {
    const orderNo = await shop.orderCoins();
    expect(await activeDuring(() => shop.orderCoins())).toEqual([]);
    for (const act of [
      () => shop.pay(orderNo),
      () => purse.finish(orderNo, 10, 10),
      () => purse.reverse(orderNo),
      () => purse.payBack(orderNo),
    ]) {
      expect(await activeDuring(act)).toEqual([orderNo]);
    }
    expect(await activeDuring(sold, 't2')).toEqual([]);
  });

  it("reads each kind of order, and only the tenant's", async () => {
    const [partial, decided, late] = [
      await sold(7),
      await shop.orderCoins(),
      await shop.orderCoins(),
    ];
    await purse.reverse(partial, { amountFen: 100 });
    await shop.pay(decided);
    await shop.decide(decided, StaffAction.REFUND);
    await call(Orders.cancelOrder, { customer, orderNo: late });
    await shop.pay(late);
    const topUp = await purse.topUp();
    const spend = await spent(4);
    await purse.refund(600);
    await purse.payBack(topUp);

    const orderNos = [partial, decided, late, topUp, spend];
    const read = (tenantId, numbers = orderNos) =>
      call(OrderRecords.readOrders, { tenantId, orderNos: numbers });
    const { orders } = await read('t1', [...orderNos, 'none']);
    expect(orderNos.map((no) => orders.find(({ orderNo }) => orderNo === no))).toMatchObject([
      {
        transactionId: `tx-${partial}`,
        fulfilment: FulfilmentState.PARTIAL,
        outputRequested: true,
        decided: false,
        delivered: 7,
        sharedFen: 600,
        shares: [{ resellerId: 'r1', bps: 3_000 }],
        refunds: [{ amountFen: 300, succeeded: false }, { amountFen: 100 }],
      },
      { decided: true, outputRequested: true, sharedFen: 0 },
      { outputRequested: false, refunds: [{ amountFen: 1_000 }] },
      { outputRequested: false, sharedFen: 0, walletFen: 400, refunds: [{ succeeded: true }] },
      { outputRequested: true, sharedFen: 400, walletFen: -400, refunds: [] },
    ]);
    expect((await read('t2')).orders).toEqual([]);
    expect(await read('t1', Array(201).fill('x'))).toMatchObject({ code: 'invalid_page' });
  });

  it("sums a wallet's entries apart from its balance", async () => {
    await purse.topUp();
    const [{ id }] = await purse.list();
    await shop.service.database.query('UPDATE wallet SET available_coins = 13 WHERE id = $1', [id]);
    const read = async (request) =>
      (await call(OrderRecords.readWallets, { tenantId: 't1', limit: 500, ...request })).wallets;

    const all = await read({});
    expect(all.find(({ walletId }) => walletId === id)).toMatchObject({
      balance: { availableCoins: 13n },
      entries: { availableCoins: 12n, frozenCoins: 0n, valueFen: 1_000n },
    });
    expect(await read({ afterId: all[0].walletId, limit: 1 })).toEqual(all.slice(1, 2));
    expect(await read({ tenantId: 't2' })).toEqual([]);
  });

  it("sums a wallet's lots, with what is frozen of them, apart from its balance", async () => {
    await purse.topUp();
    await purse.spend(3);
    await purse.refund(700);
    const topUp = await purse.topUp();
    const [{ id }] = await purse.list();
    const drift = 'UPDATE wallet_lot SET paid_coins = 9, value_fen = 999 WHERE order_no = $1';
    await shop.service.database.query(drift, [topUp]);

    const { wallets } = await call(OrderRecords.readWallets, { tenantId: 't1', limit: 500 });
    expect(wallets.find(({ walletId }) => walletId === id)).toMatchObject({
      balance: { availableCoins: 12n, frozenCoins: 10n, valueFen: 2_000n },
      lots: { availableCoins: 11n, frozenCoins: 10n, valueFen: 1_999n },
    });
  });

  it('hears the same events again, and never a request for output', async () => {
    const [partial, topUp] = [await sold(7), await purse.topUp()];
    await purse.payBack(partial);
    await purse.reverse(partial, { amountFen: 100 });
    const spend = await spent(4);
    await purse.reverse(spend, { coins: 1 });
    const open = (await purse.spend(1)).orderNo;

    const kinds = [
      OrderCompleted,
      TopUpCompleted,
      OrderReversed,
      WalletMoved,
      RefundRequested,
      CoinsRequested,
    ];
    for (const orderNo of [partial, topUp, spend, open]) {
      const events = await shop.announced(orderNo);
      const before = kinds.map(events);
      await call(reannounce, { tenantId: 't1', orderNo });
      const after = kinds.map(await shop.announced(orderNo));
      const again = after.map((list, kind) => list.slice(before[kind].length));
      const expected = [...before.slice(0, 4), before[4].slice(1), []];
      // Events overtake each other.
      expect(again.map((list) => new Set(list))).toEqual(expected.map((list) => new Set(list)));
    }
    expect(await call(reannounce, { tenantId: 't2', orderNo: partial })).toMatchObject({
      code: 'order_not_found',
    });
  });
});

it("keeps a wallet out of another customer's and another tenant's reach", async () => {
  await purse.topUp();
  const [{ id: walletId }] = await purse.list();
  const others = [
    { customer: newPurse(shop).customer },
    { customer: { ...purse.customer, appId: 'wx2' } },
    { tenantId: 't2' },
  ];
  for (const scope of others) {
    const request = { scope, walletId, limit: 5, expectedAmountFen: 1_000 };
    for (const contract of [Wallets.getWallet, Wallets.listWalletEntries, Wallets.refundWallet]) {
      expect(await call(contract, request)).toMatchObject({ code: 'wallet_not_found' });
    }
    expect((await call(Wallets.listWallets, request)).wallets).toEqual([]);
  }
  const grantee = { tenantId: 't2', by: { case: 'walletId', value: walletId } };
  expect(await call(Wallets.findGrantee, { grantee })).toMatchObject({ code: 'wallet_not_found' });
});

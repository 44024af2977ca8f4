import {
  CoinFulfilment,
  CoinsRequested,
  Documents,
  Orders,
  Payments,
  PrintRequested,
  Refusal,
  toDate,
} from '#libs/contracts';
import { eventually } from '#test/eventually';
import { arcade, customer, openShop, printer, printPolicy, type Shop, tenCoins } from './shop.js';

let shop: Shop;
beforeAll(async () => (shop = await openShop({ ORDER_TTL_MS: '420000' })));
beforeEach(() => shop.reset());
afterAll(() => shop.bed.close());

function request(changes: object = {}) {
  return { customer, idempotencyKey: crypto.randomUUID(), purchase: tenCoins, ...changes };
}

function offer(machineCode: string, offerId: string) {
  return { purchase: { case: 'offer', value: { machineCode, offerId } } };
}

function ofQuote(value: string, changes: object = {}) {
  return request({ purchase: { case: 'quoteId', value }, ...changes });
}

describe('an order for coins', () => {
  it('keeps its price, quantity and board when the machine changes before payment', async () => {
    const orderNo = await shop.orderCoins();
    await shop.sell({
      ...arcade,
      deviceId: '860000000000025',
      offers: [{ id: 'ten', coins: 5, priceFen: 2_000 }],
    });

    await shop.pay(orderNo);

    expect(await shop.view(orderNo)).toMatchObject({
      payment: 'paid',
      fulfilment: 'in_progress',
      amountFen: 1_000,
    });
    expect(shop.bed.events(CoinsRequested, { orderNo })).toMatchObject([
      {
        round: 1,
        tenantId: 't1',
        imei: arcade.deviceId,
        coins: 10,
        waitingSince: expect.anything(),
      },
    ]);
  });

  it('can be paid for ORDER_TTL_MS, and WeChat is given the same deadline', async () => {
    let asked;
    await shop.bed.answer(Payments.prepay, (prepay) => {
      asked = prepay;
      return Refusal.unavailable('wechat_unavailable', 'No.');
    });
    await shop.bed.bus.call(Orders.placeOrder, request());

    const { createdAt, expiresAt } = await shop.view(asked.orderNo);
    expect(toDate(expiresAt) - toDate(createdAt)).toBe(420_000);
    expect(asked.expiresAt).toEqual(expiresAt);
  });

  it.each([
    ['an unknown machine', offer('nothing', 'ten'), 'machine_not_found'],
    ['an unknown offer', offer('m-arcade', 'nine'), 'offer_not_found'],
    ['an offer at a printer', offer('m-printer', 'ten'), 'quote_required'],
    ['another mini-program', { customer: { ...customer, appId: 'wx2' } }, 'wrong_channel'],
    ['nothing to buy', { purchase: { case: undefined } }, 'invalid_request'],
  ])('is refused for %s, and nothing is stored', async (_case, changes, code) => {
    const before = await shop.countOrders();

    expect(await shop.bed.bus.call(Orders.placeOrder, request(changes))).toMatchObject({ code });
    expect(await shop.countOrders()).toBe(before);
  });

  it('is refused with the reason when the board is jammed', async () => {
    await shop.bed.answer(CoinFulfilment.checkDevice, () => ({ unavailableReason: 'jam' }));

    expect(await shop.bed.bus.call(Orders.placeOrder, request())).toMatchObject({
      code: 'machine_unavailable',
      message: expect.stringContaining('jam'),
    });
    expect(
      await shop.bed.bus.call(Orders.describeMachine, { customer, machineCode: arcade.id }),
    ).toMatchObject({ name: 'Arcade', unavailableReason: 'jam' });
  });

  it('takes no money while nobody can say how the board is', async () => {
    await shop.bed.silence(CoinFulfilment.checkDevice);
    const before = await shop.countOrders();

    await expect(shop.orderCoins()).rejects.toThrow('order broke off');
    expect(await shop.countOrders()).toBe(before);
  });
});

describe('an idempotency key', () => {
  it('gives simultaneous and later repeats the same order, even once it is paid', async () => {
    const same = request();
    const before = await shop.countOrders();

    const answers = await Promise.all(
      [1, 2, 3, 4, 5].map(() => shop.bed.bus.demand(Orders.placeOrder, same)),
    );
    await shop.pay(answers[0].orderNo);
    await shop.sell();
    answers.push(await shop.bed.bus.demand(Orders.placeOrder, same));

    expect(answers).toEqual(Array(6).fill(answers[0]));
    expect(await shop.countOrders()).toBe(before + 1);
  });

  it('is refused for another purchase, but is free for another customer', async () => {
    const first = request();
    const { orderNo } = await shop.bed.bus.demand(Orders.placeOrder, first);

    expect(
      await shop.bed.bus.call(Orders.placeOrder, {
        ...first,
        ...offer('m-arcade', 'one'),
      } as never),
    ).toMatchObject({
      code: 'idempotency_key_reused',
    });
    const other = { ...first, customer: { ...customer, openId: 'bob' } };
    expect((await shop.bed.bus.demand(Orders.placeOrder, other)).orderNo).not.toBe(orderNo);
  });

  it.each([
    [
      'is refused',
      () => Refusal.unavailable('wechat_unavailable', 'WeChat is away.'),
      'wechat_unavailable',
    ],
    ['breaks off', () => Promise.reject(new Error('crash')), 'prepay_failed'],
  ])('resumes an order whose prepay %s', async (_case, prepay, code) => {
    let orderNo = '';
    await shop.bed.answer(Payments.prepay, (asked) => ((orderNo = asked.orderNo), prepay()));
    const same = request();

    expect(await shop.bed.bus.call(Orders.placeOrder, same)).toMatchObject({
      kind: 'unavailable',
      code,
    });
    expect(await shop.view(orderNo)).toMatchObject({ payment: 'create_failed' });

    await shop.reset();
    expect(await shop.bed.bus.call(Orders.placeOrder, same)).toMatchObject({ orderNo });
    expect(await shop.view(orderNo)).toMatchObject({ payment: 'pending', fulfilment: 'waiting' });
  });
});

describe('a quote', () => {
  const wanted = { customer, machineCode: printer.id, items: [{ documentId: 'd1', copies: 1 }] };
  const quote = () => shop.bed.bus.demand(Orders.createQuote, wanted);

  it('fixes the price and the file, and its order the policy', async () => {
    const { id, amountFen, impressions } = await quote();
    await shop.sell({ ...printer, sidePriceFen: 99 });

    const placed = await shop.bed.bus.demand(Orders.placeOrder, ofQuote(id));
    await shop.sell({ ...printer, printPolicy: { ...printPolicy, maxAttempts: 9 } });
    await shop.pay(placed.orderNo, 440);

    expect([amountFen, impressions, placed.amountFen]).toEqual([440, 22, 440]);
    expect(shop.bed.events(PrintRequested, { orderNo: placed.orderNo })).toMatchObject([
      { printerId: 'p1', fileId: 'f1', sha256: 'ab', impressions: 22, policy: printPolicy },
    ]);
  });

  it('is not found by another customer', async () => {
    const stolen = ofQuote((await quote()).id, { customer: { ...customer, openId: 'bob' } });

    expect(await shop.bed.bus.call(Orders.placeOrder, stolen)).toMatchObject({
      code: 'quote_not_found',
    });
  });

  it('no longer holds after its time, or for another printer', async () => {
    const [old, moved] = [await quote(), await quote()];
    await shop.service.database.query(
      `UPDATE quote SET expires_at = now() - interval '1 s' WHERE id = $1`,
      [old.id],
    );
    expect(await shop.bed.bus.call(Orders.placeOrder, ofQuote(old.id))).toMatchObject({
      code: 'quote_expired',
    });

    await shop.sell({ ...printer, deviceId: 'p2' });
    expect(await shop.bed.bus.call(Orders.placeOrder, ofQuote(moved.id))).toMatchObject({
      code: 'quote_expired',
    });
  });

  it('is refused at an arcade machine, over the largest amount, and for a bad document', async () => {
    const { bus } = shop.bed;
    expect(await bus.call(Orders.createQuote, { ...wanted, machineCode: arcade.id })).toMatchObject(
      { code: 'not_a_printer' },
    );

    await shop.sell({ ...printer, sidePriceFen: 50_000 });
    expect(await bus.call(Orders.createQuote, wanted)).toMatchObject({ code: 'amount_too_large' });

    await shop.bed.answer(Documents.composePrintFile, () => Refusal.conflict('not_ready', 'Wait.'));
    expect(await bus.call(Orders.createQuote, wanted)).toMatchObject({ code: 'not_ready' });
  });
});

describe('looking at an order', () => {
  it('finds nothing for another customer or tenant', async () => {
    const orderNo = await shop.orderCoins();
    const { bus } = shop.bed;

    for (const other of [{ openId: 'bob' }, { appId: 'wx2' }]) {
      expect(
        await bus.call(Orders.getOrder, { orderNo, customer: { ...customer, ...other } }),
      ).toMatchObject({ code: 'order_not_found' });
    }
    expect(await bus.call(Orders.inspectOrder, { orderNo, tenantId: 't2' })).toMatchObject({
      code: 'order_not_found',
    });
    expect(await bus.call(Orders.inspectOrder, { orderNo, tenantId: 't1' })).toMatchObject({
      order: { orderNo },
    });
  });

  it('hurries a pending payment, and answers even if that fails', async () => {
    const orderNo = await shop.orderCoins();
    const expedite = jest.fn(() => Promise.reject(new Error('down')));
    await shop.bed.answer(Payments.expedite, expedite);

    expect(await shop.bed.bus.call(Orders.getOrder, { orderNo, customer })).toMatchObject({
      order: { orderNo },
    });
    await eventually(() =>
      expect(expedite).toHaveBeenCalledWith(expect.objectContaining({ orderNo })),
    );
  });
});

import { CoinFulfilment, Documents, Orders, Payments, Refusal } from '#libs/contracts';
import { arcade, customer, openShop, printer, type Shop, tenCoins } from './shop.js';

let shop: Shop;
beforeAll(async () => (shop = await openShop()));
beforeEach(() => shop.reset());
afterAll(() => shop.bed.close());

const place = (idempotencyKey: string = crypto.randomUUID(), purchase: object = tenCoins) =>
  shop.bed.bus.call(Orders.placeOrder, { customer, idempotencyKey, purchase } as never);
const look = () => shop.bed.bus.call(Orders.describeMachine, { customer, machineCode: arcade.id });
const reportBoard = (unavailableReason: string) =>
  shop.bed.answer(CoinFulfilment.checkDevice, () => ({ unavailableReason }));
const unavailable = (reason: string) => ({ code: 'machine_unavailable', reason });

it.each([
  ['inactive', { inactive: true }],
  ['no_offers', { offers: [], offSaleOfferIds: ['ten'] }],
])('says %s without asking the board, and stores no order', async (reason, changes) => {
  await shop.sell({ ...arcade, ...changes });
  await shop.bed.silence(CoinFulfilment.checkDevice);
  const before = await shop.countOrders();

  expect(await look()).toMatchObject({ unavailableReason: reason });
  expect(await place()).toMatchObject(unavailable(reason));
  expect(await shop.countOrders()).toBe(before);
});

it.each([
  ['offline', 'This machine is offline.'],
  ['empty', 'This machine is out of coins.'],
  ['jam', 'This machine is jammed.'],
  ['fault', 'This machine has a fault.'],
  ['unresponsive', 'This machine has not answered an earlier order.'],
  ['unregistered', 'This machine is not set up yet.'],
  ['disabled', 'The operator has taken this machine out of service.'],
])("tells a board's %s alike in the view and the refusal", async (reason, message) => {
  await reportBoard(reason);

  expect(await look()).toMatchObject({ unavailableReason: reason, unavailableMessage: message });
  expect(await place()).toMatchObject({ ...unavailable(reason), message });
});

it('makes no print file for an inactive printer, and takes no order on an earlier quote', async () => {
  const { bus } = shop.bed;
  const wanted = { customer, machineCode: printer.id, items: [{ documentId: 'd1', copies: 1 }] };
  const { id: value } = await bus.demand(Orders.createQuote, wanted);
  await shop.sell({ ...printer, inactive: true });
  await shop.bed.silence(Documents.composePrintFile);

  expect(await bus.call(Orders.createQuote, wanted)).toMatchObject(unavailable('inactive'));
  expect(await place('k', { case: 'quoteId', value })).toMatchObject(unavailable('inactive'));
});

it('compares what the customer was shown only until the order is placed', async () => {
  const shown = (expectedPriceFen: number) => ({
    ...tenCoins,
    value: { ...tenCoins.value, expectedPriceFen },
  });
  expect(await place('shown', shown(900))).toMatchObject({ code: 'offer_changed' });
  const placed = await place('shown', shown(1_000));
  expect(placed).toMatchObject({ amountFen: 1_000 });

  await shop.sell({ ...arcade, offers: [{ id: 'ten', coins: 10, priceFen: 900 }] });

  expect(await place('shown', shown(1_000))).toEqual(placed);
  expect(await place('shown', shown(900))).toMatchObject({ code: 'idempotency_key_reused' });
});

describe('an order whose payment could not be started', () => {
  let key: string;
  beforeEach(async () => {
    key = crypto.randomUUID();
    await shop.bed.answer(Payments.prepay, () => Refusal.unavailable('wechat_unavailable', 'No.'));
    await place(key);
    await shop.reset();
  });

  it.each([
    ['is inactive', () => shop.sell({ ...arcade, inactive: true }), unavailable('inactive')],
    ['has moved', () => shop.sell({ ...arcade, appId: 'wx2' }), { code: 'wrong_channel' }],
    ['is jammed', () => reportBoard('jam'), unavailable('jam')],
  ])('is not resumed while its machine %s', async (_case, change, refusal) => {
    await change();
    expect(await place(key)).toMatchObject(refusal);

    await shop.reset();
    expect(await place(key)).toMatchObject({ amountFen: 1_000 });
  });

  it('is resumed at its own price, although the offer is gone', async () => {
    await shop.sell({ ...arcade, offers: [] });

    expect(await place(key)).toMatchObject({ amountFen: 1_000 });
  });
});

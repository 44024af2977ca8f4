import { CoinFulfilment, Documents, Orders, Payments, Printers, Refusal } from '#libs/contracts';
import { arcade, capabilities, customer, openShop, printer, type Shop, tenCoins } from './shop.js';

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

describe('a printer', () => {
  const wanted = { customer, machineCode: printer.id, items: [{ documentId: 'd1', copies: 1 }] };
  const quote = () => shop.bed.bus.call(Orders.createQuote, wanted);
  const quoted = async () => ({ case: 'quoteId', value: (await quote()).id });
  const scan = () => shop.bed.bus.call(Orders.describeMachine, wanted);
  const changed = { code: 'printer_changed', message: expect.stringContaining('since the quote') };

  it.each([
    ['maintenance', 'This printer is being serviced.'],
    ['offline', 'This machine is offline.'],
    ['fault', 'This machine has a fault.'],
  ])('that reports %s gets no print file and no order', async (reason, message) => {
    const earlier = await quoted();
    await shop.reportPrinter({ unavailableReason: reason });
    await shop.bed.silence(Documents.composePrintFile);

    expect(await scan()).toMatchObject({ unavailableMessage: message, capabilities });
    expect(await quote()).toMatchObject({ ...unavailable(reason), message });
    expect(await place(undefined, earlier)).toMatchObject(unavailable(reason));
  });

  it('that no agent has is not set up', async () => {
    await shop.bed.answer(Printers.getPrinter, () => Refusal.notFound('printer_not_found', 'No.'));

    expect(await scan()).toMatchObject({ unavailableReason: 'not_set_up' });
    expect(await quote()).toMatchObject(unavailable('not_set_up'));
  });

  it('voids its quotes when its capabilities change, but not an order that can be paid', async () => {
    const [key, used, open] = [crypto.randomUUID(), await quoted(), await quoted()];
    const placed = await place(key, used);
    const before = await shop.countOrders();
    await shop.reportPrinter({ capabilitiesVersion: 2 });

    expect(await place(undefined, open)).toMatchObject(changed);
    expect(await shop.countOrders()).toBe(before);
    expect(await place(key, used)).toEqual(placed);
    expect(await place(undefined, await quoted())).toMatchObject({ amountFen: 440 });
  });

  it.each([
    ['its capabilities change', () => shop.reportPrinter({ capabilitiesVersion: 2 })],
    ['it is replaced', () => shop.sell({ ...printer, deviceId: 'p2' })],
  ])('resumes no order that nobody could pay after %s', async (_case, change) => {
    const [key, purchase] = [crypto.randomUUID(), await quoted()];
    await shop.bed.answer(Payments.prepay, () => Refusal.unavailable('wechat_unavailable', 'No.'));
    await place(key, purchase);
    await shop.reset();

    await change();
    expect(await place(key, purchase)).toMatchObject(changed);

    await shop.reset();
    expect(await place(key, purchase)).toMatchObject({ amountFen: 440 });
  });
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

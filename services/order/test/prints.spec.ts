import {
  Documents,
  FulfilmentUncertain,
  OrderCompleted,
  Orders,
  PrintRequested,
  RefundRequested,
  StaffAction,
} from '#libs/contracts';
import { customer, openShop, printer, type Shop } from './shop.js';

let shop: Shop;
beforeAll(async () => (shop = await openShop()));
beforeEach(() => shop.reset());
afterAll(() => shop.bed.close());

const items = [{ documentId: 'd1', copies: 2, pages: '1－3，5', pagesPerSheet: 2 }];
const quote = (options = {}) =>
  shop.bed.bus.call(Orders.createQuote, { customer, machineCode: printer.id, items, ...options });
const place = ({ id }) =>
  shop.bed.bus.call(Orders.placeOrder, {
    customer,
    idempotencyKey: id,
    purchase: { case: 'quoteId', value: id },
  });
const doubt = (orderNo: string, atLeast = 0) =>
  shop.bed.deliver(shop.service, FulfilmentUncertain, {
    orderNo,
    round: 1,
    reason: 'Unknown.',
    atLeast,
    ended: true,
  });

describe('a print with options', () => {
  const ticket = { paper: 'A3', colour: true, duplex: true };
  const prices = [
    { ...ticket, colour: false, priceFen: 40 },
    { ...ticket, priceFen: 180 },
  ];
  const file = { fileId: 'f2', sha256: 'cd', impressions: 6, blankPages: [4], sheets: 4 };
  const lines = [
    { colour: true, impressions: 2, sidePriceFen: 180, amountFen: 360 },
    { colour: false, impressions: 4, sidePriceFen: 40, amountFen: 160 },
  ];
  const compose = jest.fn();
  const scan = () =>
    shop.bed.bus.call(Orders.describeMachine, { customer, machineCode: printer.id });
  const load = (papers: string[], colour = true) =>
    shop.reportPrinter({ capabilities: { papers, colour, duplex: true } });

  beforeEach(async () => {
    compose.mockReset().mockReturnValue({ ...file, colourSides: [1, 4] });
    await shop.bed.answer(Documents.composePrintFile, compose);
    await shop.sell({ ...printer, prices });
    await load(['A3', 'A4']);
  });

  /** Its printer has other prices by the time it is paid. */
  async function paid() {
    const quoted = await quote(ticket);
    await shop.sell({ ...printer, sidePriceFen: 99 });
    const { orderNo, amountFen } = await place(quoted);
    await shop.pay(orderNo, amountFen);
    return orderNo;
  }

  it('costs the colour price only for the sides that have colour', async () => {
    expect(await quote(ticket)).toMatchObject({
      printFileId: 'f2',
      amountFen: 520,
      impressions: 6,
      sheets: 4,
      lines,
    });
    expect(compose.mock.calls).toMatchObject([[{ customer, items, ticket }]]);
  });

  it('is printed, shown and refunded as it was quoted', async () => {
    const orderNo = await paid();
    await shop.finishPrint(orderNo, { ordered: 6, delivered: 1 });

    const events = await shop.announced(orderNo);
    expect(events(PrintRequested)).toMatchObject([{ ticket, impressions: 6, blankPages: [4] }]);
    expect(events(OrderCompleted)).toMatchObject([{ deliveredFen: 180 }]);
    expect(events(RefundRequested)).toMatchObject([{ amountFen: 340 }]);
    expect(await shop.view(orderNo)).toMatchObject({ ticket, lines });
  });

  it("has staff's count and the loss valued at the same prices", async () => {
    const orderNo = await paid();
    await doubt(orderNo, 4);
    await shop.decide(orderNo, StaffAction.COMPLETE, 3);

    expect((await shop.announced(orderNo))(RefundRequested)).toMatchObject([{ amountFen: 260 }]);
    expect(await shop.bed.bus.call(Orders.inspectOrder, { orderNo })).toMatchObject({
      lossFen: 180,
    });
  });

  it('is a black-and-white job if no side has colour', async () => {
    compose.mockReturnValue(file);
    const orderNo = await paid();

    expect(await shop.view(orderNo)).toMatchObject({ amountFen: 240, lines: [{ colour: false }] });
    expect(shop.bed.events(PrintRequested, { orderNo })).toMatchObject([
      { ticket: { ...ticket, colour: false } },
    ]);
  });

  it('is refused before any file is made, for what has no price or cannot be done', async () => {
    expect(await quote({ duplex: true })).toMatchObject({
      code: 'option_not_offered',
      reason: 'duplex',
    });
    await load(['A3', 'A4'], false);
    expect(await quote(ticket)).toMatchObject({ code: 'option_not_offered', reason: 'colour' });

    expect(compose).not.toHaveBeenCalled();
    expect((await scan()).prices).toMatchObject([
      { paper: 'A4', colour: false, duplex: false, priceFen: 20 },
      prices[0],
    ]);
  });

  it('is sold by a printer that has only A3, as long as that has a price', async () => {
    await load(['A3']);
    expect((await scan()).prices).toMatchObject(prices);
    expect(await quote()).toMatchObject({ code: 'option_not_offered', reason: 'paper' });
    expect(await place(await quote(ticket))).toMatchObject({ amountFen: 520 });

    await shop.sell(printer);
    expect(await scan()).toMatchObject({ unavailableReason: 'no_offers', prices: [] });
    expect(await quote(ticket)).toMatchObject({ code: 'machine_unavailable', reason: 'no_offers' });
  });
});

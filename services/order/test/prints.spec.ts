import {
  Documents,
  FulfilmentUncertain,
  OrderCompleted,
  Orders,
  PaymentClosed,
  PaymentCloseRequested,
  Payments,
  PrintOrderEnded,
  PrintRequested,
  RefundRequested,
  Refusal,
  StaffAction,
  toDate,
} from '#libs/contracts';
import { customer, openShop, printer, type Shop } from './shop.js';

let shop: Shop;
beforeAll(async () => (shop = await openShop()));
beforeEach(() => shop.reset());
afterAll(() => shop.bed.close());

const close = (orderNo: string) => shop.bed.deliver(shop.service, PaymentClosed, { orderNo });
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

  it.each([
    ['its own price', [{ ...prices[0], duplex: false, priceFen: 50 }], 300],
    ['the price asked for if it has none', [], 240],
  ])('is a one-sided job if no sheet has a back, at %s', async (_price, oneSided, amountFen) => {
    await shop.sell({ ...printer, prices: [...prices, ...oneSided] });
    compose.mockReturnValue({ ...file, blankPages: [], sheets: 6 });
    const orderNo = await paid();

    expect(await shop.view(orderNo)).toMatchObject({ amountFen });
    expect(shop.bed.events(PrintRequested, { orderNo })).toMatchObject([
      { ticket: { paper: 'A3', colour: false, duplex: false } },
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

describe('the hold on a print file', () => {
  const [hold, prepay] = [jest.fn(), jest.fn()];
  const heldFor = () => hold.mock.calls[0][0].orderNo;
  beforeEach(async () => {
    hold.mockReset().mockReturnValue({});
    prepay.mockReset().mockReturnValue({ payParams: { package: 'prepay_id=1' } });
    await shop.bed.answer(Documents.holdPrintFile, hold);
    await shop.bed.answer(Payments.prepay, prepay);
  });

  it('is for a stored order, before each prepay, and not once it is paid', async () => {
    const seen = [];
    hold.mockImplementation(async ({ orderNo, fileId }) => {
      seen.push([fileId, (await shop.view(orderNo)).fulfilment, prepay.mock.calls.length]);
      return {};
    });
    const quoted = await quote();

    await place(quoted);
    await shop.pay((await place(quoted)).orderNo, 440);
    expect(await place(quoted)).toMatchObject({ orderNo: heldFor() });

    expect(seen).toEqual([
      ['f1', 'waiting', 0],
      ['f1', 'waiting', 1],
    ]);
  });

  it('ends the order if it is refused, and every repeat hears why', async () => {
    const deleted = Refusal.conflict('file_deleted', 'Upload it again.');
    hold.mockReturnValue(deleted);
    const quoted = await quote();

    const answers = await Promise.all([place(quoted), place(quoted)]);
    await close(heldFor());
    answers.push(await place(quoted));

    expect(answers).toEqual([deleted, deleted, deleted]);
    expect(prepay).not.toHaveBeenCalled();
    expect(await shop.view(heldFor())).toMatchObject({ payment: 'closed', fulfilment: 'failed' });
    expect(await shop.steps(heldFor(), 'hold_refused')).toEqual(['Upload it again.']);
    const events = await shop.announced(heldFor());
    expect(events(PaymentCloseRequested)).toHaveLength(1);
    expect(events(PrintOrderEnded)).toHaveLength(1);
  });

  it.each([
    ['breaks off', () => Promise.reject(new Error('crash')), 'hold_failed'],
    ['is busy', () => Refusal.unavailable('overloaded', 'Later.'), 'overloaded'],
  ])('is tried again after the document service %s', async (_case, answer, code) => {
    hold.mockImplementationOnce(answer);
    const quoted = await quote();

    expect(await place(quoted)).toMatchObject({ kind: 'unavailable', code });
    expect(prepay).not.toHaveBeenCalled();
    expect(await place(quoted)).toMatchObject({ orderNo: heldFor(), amountFen: 440 });
  });
});

describe('the end of a print order', () => {
  type Step = (orderNo: string) => Promise<unknown>;
  const pay: Step = (orderNo) => shop.pay(orderNo, 440);
  const cancel: Step = (orderNo) => shop.bed.bus.demand(Orders.cancelOrder, { customer, orderNo });
  const finish =
    (delivered: number, round = 1, ordered = 22): Step =>
    (orderNo) =>
      shop.finishPrint(orderNo, { round, ordered, delivered });
  const decide =
    (action: StaffAction, delivered?: number): Step =>
    (orderNo) =>
      shop.decide(orderNo, action, delivered);
  const { COMPLETE, REFUND, RETRY } = StaffAction;
  const ends = async (orderNo: string) => (await shop.announced(orderNo))(PrintOrderEnded);

  beforeAll(() => shop.bed.answer(Documents.cutPrintFile, () => ({ fileId: 'cut' })));

  it.each<[string, Step[], Step, Step[]]>([
    ['delivered', [pay], finish(22), [finish(22)]],
    ['partly delivered', [pay], finish(5), [finish(9)]],
    ['failed', [pay], finish(0), []],
    ['completed by staff', [pay, doubt], decide(COMPLETE), [finish(22)]],
    ['refunded by staff', [pay], decide(REFUND), [finish(0)]],
    ['reprinted', [pay, doubt, decide(RETRY, 5)], finish(17, 2, 17), []],
    ['closed unpaid', [], close, [pay]],
    ['cancelled unpaid', [], cancel, [cancel, close]],
  ])(
    "is announced once, with the quote's file, when it is %s",
    async (_case, before, end, after) => {
      const orderNo = await shop.orderPrint();
      for (const step of before) await step(orderNo);
      expect(await ends(orderNo)).toEqual([]);

      await end(orderNo);
      const announced = await ends(orderNo);
      for (const step of after) await step(orderNo);

      const [{ at }] = await shop.service.database.query(
        'SELECT finished_at AS at FROM orders WHERE order_no = $1',
        [orderNo],
      );
      expect(announced.map(({ fileId, endedAt }) => [fileId, toDate(endedAt)])).toEqual([
        ['f1', at],
      ]);
      expect(await ends(orderNo)).toEqual(announced);
    },
  );

  it('is not announced for coins', async () => {
    const orderNo = await shop.orderCoins();
    await cancel(orderNo);

    expect(await ends(orderNo)).toEqual([]);
  });
});

import {
  AlertRaised,
  Documents,
  FulfilmentUncertain,
  OrderCompleted,
  Orders,
  PrintCancelRequested,
  PrintRequested,
  RefundRequested,
  Refusal,
  StaffAction,
} from '#libs/contracts';
import { grounds, openShop, type Shop } from './shop.js';

const { COMPLETE, REFUND, RETRY } = StaffAction;
const cut = jest.fn();

let shop: Shop;
let orderNo: string;
beforeAll(async () => {
  shop = await openShop();
  await shop.bed.answer(Documents.cutPrintFile, cut);
});
beforeEach(async () => {
  cut.mockReset().mockImplementation(({ fileId, skip }) => ({
    fileId: `${fileId}-after-${skip}`,
    sha256: `hash-${skip}`,
    impressions: 22 - skip,
    blankPages: [skip + 1],
  }));
  orderNo = await shop.paidPrint();
  await doubt({ ended: false });
});
afterAll(() => shop.bed.close());

function doubt(details = {}) {
  const base = { orderNo, round: 1, reason: 'Unknown.', atLeast: 0, ended: true };
  return shop.bed.deliver(shop.service, FulfilmentUncertain, { ...base, ...details });
}

async function reprintAfter(counted: number, round = 1) {
  await doubt({ round });
  await shop.decide(orderNo, RETRY, counted);
}

const preview = (delivered: number) =>
  shop.bed.bus.call(Orders.previewDecision, { proposal: { orderNo, action: RETRY, delivered } });

async function told() {
  const events = await shop.announced(orderNo);
  const job = ({ round, fileId, sha256, impressions }) => [round, fileId, sha256, impressions];
  return {
    reprints: events(PrintRequested).slice(1).map(job),
    stopped: events(PrintCancelRequested).map(({ request }) => job(request)),
    shared: events(OrderCompleted).map(({ deliveredFen }) => deliveredFen),
    refunds: events(RefundRequested).map(({ amountFen }) => amountFen),
    alerts: events(AlertRaised).map(({ kind }) => kind),
  };
}

it.each([
  [22, true],
  [21, false],
])('completing with %d of 22 sides lets the job finish: %s', async (delivered, letFinish) => {
  await shop.decide(orderNo, COMPLETE, delivered);

  expect((await shop.announced(orderNo))(PrintCancelRequested)).toMatchObject([{ letFinish }]);
});

describe('a reprint', () => {
  it('waits until the printer has stopped, and repeats no side that it counted', async () => {
    expect(await preview(5)).toMatchObject({ code: 'machine_unanswered' });
    await doubt({ atLeast: 5 });

    expect(await preview(4)).toMatchObject({ code: 'invalid_count' });
    expect(cut).not.toHaveBeenCalled();
  });

  it('is of the missing sides, cut from the original each time', async () => {
    await reprintAfter(5);
    await reprintAfter(12, 2);
    await shop.finishPrint(orderNo, { round: 3, ordered: 10, delivered: 10 });

    expect(await told()).toMatchObject({
      reprints: [
        [2, 'f1-after-5', 'hash-5', 17],
        [3, 'f1-after-12', 'hash-12', 10],
      ],
      shared: [440],
      refunds: [],
    });
  });

  it("has the order's ticket and the cut's own blank pages", async () => {
    await reprintAfter(5);

    const ticket = { paper: 'A4', colour: false, duplex: false };
    expect((await shop.announced(orderNo))(PrintRequested)).toMatchObject([
      { ticket, blankPages: [] },
      { ticket, blankPages: [6] },
    ]);
  });

  it('is of the original when nothing came out', async () => {
    await reprintAfter(0);

    expect(await told()).toMatchObject({ reprints: [[2, 'f1', 'ab', 22]] });
    expect(cut).not.toHaveBeenCalled();
  });

  it('is cancelled under its own file', async () => {
    await reprintAfter(5);
    await shop.decide(orderNo, REFUND);

    expect(await told()).toMatchObject({
      stopped: [[2, 'f1-after-5', 'hash-5', 17]],
      shared: [100],
      refunds: [340],
    });
  });

  it.each([
    ['refuses', () => Refusal.notFound('file_not_found', 'Gone.'), 'file_not_found'],
    ['breaks off', () => Promise.reject(new Error('crash')), 'reprint_not_ready'],
  ])('is not decided while the document service %s', async (_case, answer, code) => {
    await doubt();
    const { effect: expected } = await preview(5);
    cut.mockImplementation(answer);

    const decision = { proposal: { orderNo, action: RETRY, delivered: 5 }, expected, grounds };
    expect(await preview(5)).toMatchObject({ code });
    expect(await shop.bed.bus.call(Orders.decideOrder, decision)).toMatchObject({ code });
    expect(await shop.view(orderNo)).toMatchObject({ fulfilment: 'review', delivered: 0 });
    expect(await told()).toMatchObject({ reprints: [] });
  });

  it('is refused when the printer says more while the file is being cut', async () => {
    await doubt();
    const { effect: expected } = await preview(5);
    cut.mockImplementation(() => doubt({ atLeast: 8 }).then(() => ({ fileId: 'x', sha256: 'y' })));

    const decision = { proposal: { orderNo, action: RETRY, delivered: 5 }, expected, grounds };
    expect(await shop.bed.bus.call(Orders.decideOrder, decision)).toBeInstanceOf(Refusal);
    expect(await told()).toMatchObject({ reprints: [] });
  });
});

describe('news of the first round, after staff counted 5 sides and ordered the rest', () => {
  const secondRound = (delivered: number) =>
    shop.finishPrint(orderNo, { round: 2, ordered: 17, delivered });
  beforeEach(() => reprintAfter(5));

  it('changes nothing if it says no more', async () => {
    await shop.finishPrint(orderNo, { delivered: 5 });

    expect(await shop.view(orderNo)).toMatchObject({ fulfilment: 'in_progress' });
    expect(await told()).toMatchObject({ stopped: [], alerts: [] });
  });

  it.each([
    ['a result', () => shop.finishPrint(orderNo, { delivered: 9 })],
    ['a lower bound', () => doubt({ atLeast: 9 })],
  ])('stops the reprint if %s says 9, and leaves the rest to staff', async (_case, report) => {
    await report();
    await report();
    expect(await preview(9)).toMatchObject({ code: 'machine_unanswered' });
    await secondRound(0);
    await secondRound(0);

    expect(await shop.view(orderNo)).toMatchObject({ payment: 'paid', fulfilment: 'review' });
    expect(await told()).toMatchObject({
      stopped: [[2, 'f1-after-5', 'hash-5', 17]],
      refunds: [],
      alerts: ['reprint_overlaps', 'order_held'],
    });
    expect(await preview(8)).toMatchObject({ code: 'invalid_count' });

    await shop.decide(orderNo, RETRY, 9);
    await shop.finishPrint(orderNo, { round: 3, ordered: 13, delivered: 0 });
    expect(await told()).toMatchObject({ shared: [180], refunds: [260] });
  });

  it('lets staff complete the order if it says that everything came out', async () => {
    await shop.finishPrint(orderNo, { delivered: 22 });
    await secondRound(3);
    expect(await preview(21)).toMatchObject({ code: 'nothing_to_retry' });

    await shop.decide(orderNo, COMPLETE);

    expect(await told()).toMatchObject({ shared: [440], refunds: [] });
  });

  it('repeats nothing of a reprint that was stopped half way', async () => {
    await shop.finishPrint(orderNo, { delivered: 9 });
    await secondRound(7);

    expect(await told()).toMatchObject({ shared: [], refunds: [] });
    expect(await preview(11)).toMatchObject({ code: 'invalid_count' });
    expect(await preview(12)).toMatchObject({ effect: { after: { round: 3 } } });
  });

  it('lets a reprint that could not be stopped finish the order', async () => {
    await shop.finishPrint(orderNo, { delivered: 9 });
    await secondRound(17);

    expect(await told()).toMatchObject({
      shared: [440],
      refunds: [],
      alerts: ['reprint_overlaps'],
    });
  });

  it('shows as a loss if the rest has been refunded by then', async () => {
    await secondRound(0);
    await shop.finishPrint(orderNo, { delivered: 9 });

    expect(await told()).toMatchObject({
      stopped: [],
      refunds: [340],
      alerts: ['reprint_overlaps'],
    });
    expect(await shop.bed.bus.demand(Orders.inspectOrder, { orderNo })).toMatchObject({
      lossFen: 80,
    });
    expect(await shop.steps(orderNo, 'reprint_overlaps')).toEqual([
      'Staff counted 5 sides after round 1. The printer now says 9. Some may have come out twice. The loss is ¥0.80.',
    ]);
  });
});

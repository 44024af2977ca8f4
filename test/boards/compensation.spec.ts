import { Orders } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { EAGER_SWEEPS } from '#test/service';
import { problem } from '../../services/admin/test/office.js';
import { ALL_REFUNDED, ALL_SHARED, UNTOUCHED, useVenue } from './venue.js';

// One group for each row of the table of compensation in docs/arcade.md.

const SETTINGS = {
  ...EAGER_SWEEPS,
  COMMAND_RETRY_MS: '200',
  COMMAND_MAX_SENDS: '3',
  COMMAND_REVIEW_MS: '400',
  EVENT_ACK_WAIT_MS: '1000',
  OUTBOX_CONFIRM_MS: '200',
};
const PATIENT = { COMMAND_MAX_SENDS: '100' };
const venue = useVenue(SETTINGS);
const { arcade } = venue;

const grounds = { reason: 'The customer is waiting', evidence: 'A call to the store' };
const decide = (orderNo: string, action: string, more: object = {}) =>
  venue.owner.confirm(`orders/${orderNo}/${action}`, { ...grounds, ...more });

describe('paid, but no command was created', () => {
  it('shows staff the payment, and creates the command even if NATS lost the request', async () => {
    const { board, imei } = await venue.machine();
    const orderNo = await venue.buy(imei, () => arcade.service.stop());
    const stuck = await venue.expectOrder(orderNo, { payment: 'paid', fulfilment: 'in_progress' });
    expect(stuck.steps).toContain('order_paid');
    expect(stuck.unavailable).toContain('device-command');
    const refund = await venue.owner.post(`orders/${orderNo}/refund`, grounds);
    expect(refund).toEqual(problem(503, 'service_unavailable'));

    const { streams } = await arcade.bed.link.connection.jetstreamManager();
    await streams.purge('EVENTS');
    arcade.service = await arcade.startService();

    await venue.expectOrder(orderNo, { fulfilment: 'delivered' });
    expect(board.view().payouts).toMatchObject([{ coins: 10 }]);
    expect(await venue.money(orderNo)).toEqual(ALL_SHARED);
  });
});

describe('publishing fails', () => {
  beforeAll(() => arcade.restartService(PATIENT));
  afterAll(() => arcade.restartService());

  it('sends the same command again, and lets staff start no second one', async () => {
    const { board, imei } = await venue.machine();
    const orderNo = await venue.buy(imei, () => arcade.bridge.stop());
    await venue.expectStep(orderNo, 'publish_failed');
    const retry = await venue.owner.post(`orders/${orderNo}/retry`, { ...grounds, delivered: 0 });
    expect(retry).toEqual(problem(409, 'order_not_in_review'));
    arcade.bridge = await arcade.startBridge();

    const { timeline } = await venue.expectOrder(orderNo, { fulfilment: 'delivered', round: 1 });
    const [payout, ...others] = board.view().payouts;
    const sends = timeline.filter(({ step }) => step === 'command_sent');
    expect(sends.length).toBeGreaterThan(1);
    for (const { detail } of sends) expect(detail).toContain(payout.id);
    expect([payout.coins, others]).toEqual([10, []]);
    expect(await venue.money(orderNo)).toEqual(ALL_SHARED);
  });
});

describe('the board is offline', () => {
  async function buyInPowerCut() {
    const { board, imei } = await venue.machine();
    const orderNo = await venue.buy(imei, () => {
      board.adjust({ powered: false });
      return arcade.expectReason(imei, 'offline');
    });
    await venue.expectStep(orderNo, 'command_created');
    return { board, imei, orderNo };
  }

  it('waits, through a restart of ours, and pays out when it returns', async () => {
    const { board, orderNo } = await buyInPowerCut();
    await arcade.restartService();
    await venue.expectOrder(orderNo, { fulfilment: 'in_progress', actions: ['refund'] });
    board.adjust({ powered: true });

    await venue.expectOrder(orderNo, { fulfilment: 'delivered' });
    expect(board.view().payouts).toMatchObject([{ coins: 10 }]);
    expect(await venue.money(orderNo)).toEqual(ALL_SHARED);
  });

  it("refunds by itself when the tenant's wait is over", async () => {
    await venue.setPolicy({ waitSeconds: 1 });
    const { orderNo } = await buyInPowerCut();
    await venue.expectOrder(orderNo, { payment: 'refunding', fulfilment: 'failed' });
    expect(await venue.money(orderNo)).toEqual(ALL_REFUNDED);
  });

  it('lets staff refund, and drops nothing for that order when power returns', async () => {
    const { board, imei, orderNo } = await buyInPowerCut();
    expect((await decide(orderNo, 'refund')).body).toMatchObject({ refundFen: 1_000, lossFen: 0 });
    await venue.expectStep(orderNo, 'command_cancelled');
    board.adjust({ powered: true });
    await arcade.expectReason(imei, undefined);

    // Commands go out in order, so the next sale shows that the first will never run.
    await venue.expectOrder(await venue.buy(imei), { fulfilment: 'delivered' });
    expect(board.view().payouts).toMatchObject([{ coins: 10 }]);
    await venue.expectOrder(orderNo, { fulfilment: 'failed', lossFen: 0 });
    expect(await venue.money(orderNo)).toEqual(ALL_REFUNDED);
  });

  it('cancels a refunded command that went out just as the power failed', async () => {
    const login = await arcade.register();
    const board = await arcade.scripted(login);
    await venue.install(login.imei);
    const orderNo = await venue.buy(login.imei);
    const { id } = await board.expect('dispense');
    board.cut();
    await venue.expectOrder(orderNo, { fulfilment: 'review' });
    await decide(orderNo, 'refund');

    const returned = await arcade.connect(login);
    await returned.hello();
    expect((await returned.expect('cancel')).id).toBe(id);
    await returned.receipt(id, 'cancelled', 0);
    await returned.expect('ack');
    expect(returned.received('dispense')).toEqual([]);
    expect(await venue.money(orderNo)).toEqual(ALL_REFUNDED);
    await venue.expectOrder(orderNo, { fulfilment: 'failed', lossFen: 0 });
  });
});

describe('a receipt is repeated', () => {
  it('settles once', async () => {
    const { board, imei } = await venue.machine();
    board.adjust({ receiptCopies: 3 });
    const orderNo = await venue.buy(imei);
    await venue.expectOrder(orderNo, { fulfilment: 'delivered' });

    const [{ id }] = board.view().payouts;
    await eventually(async () => {
      const receipts = await arcade.receipts(id);
      const copies = receipts.reduce((sum, row) => sum + Number(row.copies), 0);
      expect(copies).toBeGreaterThanOrEqual(3);
    });
    expect(await arcade.results(orderNo)).toHaveLength(1);
    expect(await venue.money(orderNo)).toEqual(ALL_SHARED);
  });
});

describe('the board reports a failure', () => {
  it('after 7 of 10 coins: refunds ¥3, shares ¥7, stops sales and alerts', async () => {
    const { board, imei } = await venue.machine();
    board.adjust({ jamAfter: 7, receiptCopies: 2 });
    const orderNo = await venue.buy(imei);

    await venue.expectOrder(orderNo, { fulfilment: 'partial', delivered: 7 });
    await venue.expectAlert(orderNo, 'payout_stopped');
    const earned = { district: 210, operator: 490 };
    expect(await venue.money(orderNo)).toEqual({ refunds: [300], settlements: 1, earned });
    expect(await arcade.bed.bus.call(Orders.placeOrder, venue.request(imei))).toMatchObject({
      code: 'machine_unavailable',
      reason: 'jam',
    });
  });

  it('before any coin: refunds everything', async () => {
    const { board, imei } = await venue.machine();
    const orderNo = await venue.buy(imei, () => board.adjust({ state: 'empty' }));
    await venue.expectOrder(orderNo, { payment: 'refunding', fulfilment: 'failed' });
    expect(await venue.money(orderNo)).toEqual(ALL_REFUNDED);
  });

  it('before any coin, if the tenant prefers: waits for staff, whose retry is a new command', async () => {
    await venue.setPolicy({ onFailure: 'review' });
    const { board, imei } = await venue.machine();
    const orderNo = await venue.buy(imei, () => board.adjust({ state: 'empty' }));
    const actions = ['complete', 'refund', 'retry'];
    await venue.expectOrder(orderNo, { fulfilment: 'review', actions });
    await venue.expectAlert(orderNo, 'order_held');
    expect(await venue.money(orderNo)).toEqual(UNTOUCHED);

    const early = await venue.owner.post(`orders/${orderNo}/retry`, { ...grounds, delivered: 0 });
    expect(early).toEqual(problem(409, 'machine_unavailable', 'empty'));
    expect(early.body.reason).toBe('empty');
    board.adjust({ state: 'ready' });
    await arcade.expectReason(imei, undefined);
    expect((await decide(orderNo, 'retry', { delivered: 0 })).status).toBe(200);

    await venue.expectOrder(orderNo, { fulfilment: 'delivered', round: 2 });
    const commands = await arcade.rows(
      'SELECT id FROM command WHERE imei = $1 ORDER BY round',
      imei,
    );
    expect(commands).toHaveLength(2);
    expect(board.view().payouts).toEqual([{ id: commands[1].id, coins: 10 }]);
    expect(await venue.money(orderNo)).toEqual(ALL_SHARED);
  });
});

describe('no receipt comes', () => {
  it('stops sending, goes to review, moves no money and allows no second payout', async () => {
    const board = await arcade.scripted();
    await venue.install(board.imei);
    const orderNo = await venue.buy(board.imei);

    await venue.expectOrder(orderNo, { fulfilment: 'review', actions: ['complete', 'refund'] });
    const ids = board.received('dispense').map(({ id }) => id);
    expect(ids).toEqual([ids[0], ids[0], ids[0]]);
    expect((await board.expect('cancel')).id).toBe(ids[0]);
    expect(await venue.money(orderNo)).toEqual(UNTOUCHED);
    const retry = await venue.owner.post(`orders/${orderNo}/retry`, { ...grounds, delivered: 0 });
    expect(retry).toEqual(problem(409, 'machine_unanswered'));

    await board.receipt(ids[0], 'cancelled', 0);
    await venue.expectOrder(orderNo, { fulfilment: 'failed' });
    expect(await venue.money(orderNo)).toEqual(ALL_REFUNDED);
  });
});

describe('coins dropped, but the receipt did not arrive', () => {
  async function buyUnheard() {
    const { board, imei } = await venue.machine();
    board.adjust({ receiptCopies: 0 });
    const orderNo = await venue.buy(imei);
    await venue.expectOrder(orderNo, { fulfilment: 'review' });
    await eventually(() => expect(board.view().out).toBe(10));
    return { board, orderNo };
  }

  it('refunds nothing, lets staff complete it, and settles once though the receipt follows', async () => {
    const { board, orderNo } = await buyUnheard();
    expect(await venue.money(orderNo)).toEqual(UNTOUCHED);
    expect((await decide(orderNo, 'complete')).status).toBe(200);
    board.adjust({ receiptCopies: 1 });

    await venue.expectStep(orderNo, 'receipt_accepted');
    await venue.expectOrder(orderNo, { fulfilment: 'delivered', lossFen: 0 });
    expect(board.view().payouts).toMatchObject([{ coins: 10 }]);
    expect(await venue.money(orderNo)).toEqual(ALL_SHARED);
  });

  it('keeps the receipt and shows the loss if staff had refunded', async () => {
    const { board, orderNo } = await buyUnheard();
    board.adjust({ powered: false });
    await decide(orderNo, 'refund');
    board.adjust({ powered: true, receiptCopies: 1 });

    const { steps } = await venue.expectOrder(orderNo, { fulfilment: 'failed', lossFen: 1_000 });
    expect(steps).toContain('receipt_accepted');
    expect((await venue.expectAlert(orderNo, 'output_unpaid')).message).toContain('¥10.00');
    expect(board.view().payouts).toMatchObject([{ coins: 10 }]);
    expect(await venue.money(orderNo)).toEqual(ALL_REFUNDED);
  });
});

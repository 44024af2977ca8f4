import { CoinsRequested, Evidence, FulfilmentUncertain, toTimestamp } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { useArcade } from './arcade.js';

const arcade = useArcade({
  SWEEP_INTERVAL_MS: '20',
  COMMAND_RETRY_MS: '100',
  COMMAND_MAX_SENDS: '3',
  COMMAND_REVIEW_MS: '300',
});

const untilNothingIsDue = () =>
  eventually(async () => {
    expect(await arcade.rows('SELECT FROM command WHERE due_at IS NOT NULL')).toEqual([]);
  });

it('resends one command, cancels it, goes to review, and still takes the answer', async () => {
  const board = await arcade.scripted();
  const orderNo = await arcade.buy(board.imei);
  const dispense = await board.expect('dispense');
  const { id } = dispense;
  await board.hello('j2');

  await arcade.uncertain(orderNo);
  expect(board.received('dispense')).toEqual([dispense, dispense, dispense]);
  expect(await arcade.alerts(orderNo)).toEqual(['payout_uncertain']);
  expect(await arcade.results(orderNo)).toEqual([]);
  expect(await arcade.reason(board.imei)).toBe('unresponsive');

  await untilNothingIsDue();
  const cancels = board.received('cancel').length;
  await board.status('ready', 'j2');
  expect(await board.expect('cancel', cancels + 1)).toEqual({ t: 'cancel', id, journal: 'j1' });

  await board.receipt(id, 'ok', 10);
  expect(await arcade.finished(orderNo)).toMatchObject({ delivered: 10 });
  expect(await arcade.reason(board.imei)).toBeUndefined();
});

it('pays once while receipts are lost, and completes when one gets through', async () => {
  const { board, imei } = await arcade.simulated();
  board.adjust({ receiptCopies: 0 });
  const orderNo = await arcade.buy(imei);
  await arcade.uncertain(orderNo);
  await eventually(() => expect(board.view().out).toBe(10));
  board.adjust({ powered: false });
  board.adjust({ powered: true, receiptCopies: 1 });

  expect(await arcade.finished(orderNo)).toMatchObject({ delivered: 10 });
  expect(board.view().payouts).toMatchObject([{ coins: 10 }]);
});

it('cancels a command that a board missed, when the board returns', async () => {
  const { board, imei } = await arcade.simulated();
  // The will is lost with the bridge, so the board still seems to be online.
  await arcade.bridge.stop();
  board.adjust({ powered: false });
  const orderNo = await arcade.buy(imei);
  await arcade.uncertain(orderNo);
  await untilNothingIsDue();
  arcade.bridge = await arcade.startBridge();
  board.adjust({ powered: true });

  expect(await arcade.finished(orderNo)).toMatchObject({
    delivered: 0,
    evidence: Evidence.BOARD_RECEIPT,
  });
  expect(board.view().out).toBe(0);
  expect(await arcade.timeline(orderNo)).toContain('publish_failed');
});

it.each(['a power cut', 'a wiped journal'])(
  'never pays again after %s in mid-payout',
  async (cause) => {
    const { board, imei } = await arcade.simulated();
    board.adjust({ coinMs: 20 });
    const orderNo = await arcade.buy(imei, 1_000);
    await eventually(() => expect(board.view().out).toBeGreaterThan(0));
    board.adjust({ powered: false });
    const { payouts } = board.view();
    if (cause === 'a wiped journal') board.wipeJournal();
    board.adjust({ powered: true });

    await eventually(async () => {
      expect((await arcade.receipts(payouts[0]!.id))[0]).toMatchObject({
        verdict: 'unknown_outcome',
      });
    });
    // A board that was slow to return has been sent to review once already, for its silence.
    await eventually(() =>
      expect(arcade.bed.events(FulfilmentUncertain, { orderNo, ended: true })).toHaveLength(1),
    );
    expect(await arcade.results(orderNo)).toEqual([]);
    expect(board.view().payouts).toEqual(payouts);
  },
);

it('keeps a receipt that comes after the time limit as evidence only', async () => {
  const board = await arcade.scripted();
  const orderNo = await arcade.buy(board.imei, 10, { receiptLimitSeconds: 1 });
  const { id } = await board.expect('dispense');
  await arcade.uncertain(orderNo);
  await eventually(async () => {
    const overdue = `SELECT FROM command WHERE id = $1 AND first_sent_at < now() - interval '1.1 s'`;
    expect(await arcade.rows(overdue, id)).toHaveLength(1);
  });
  await board.receipt(id, 'ok', 10);
  await board.expect('ack');

  expect(await arcade.receipts(id)).toEqual([{ verdict: 'late', copies: 1 }]);
  expect(await arcade.results(orderNo)).toEqual([]);
  expect(arcade.bed.events(FulfilmentUncertain, { orderNo })).toMatchObject([
    { atLeast: 0, ended: false },
    { atLeast: 10, ended: true },
  ]);
  expect(await arcade.reason(board.imei)).toBeUndefined();
});

it('gives up a command that its board never came for, by the deadline it was recorded with', async () => {
  const login = await arcade.register();
  const orderNo = await arcade.buy(login.imei, 10, { waitSeconds: 1 });
  await arcade.restartService();
  expect(await arcade.finished(orderNo)).toMatchObject({
    delivered: 0,
    evidence: Evidence.NEVER_SENT,
  });

  const board = await arcade.scripted(login);
  await arcade.buy(login.imei, 3);
  expect(await board.expect('dispense')).toMatchObject({ n: 3 });
});

it('drops no coins for a request that an outage has kept until its customer has gone', async () => {
  const board = await arcade.scripted();
  const waitingSince = toTimestamp(new Date(Date.now() - 3_600_000));
  const request = { ...arcade.request(board.imei), waitingSince };

  await arcade.bed.deliver(arcade.service, CoinsRequested, request);

  expect(await arcade.finished(request.orderNo)).toMatchObject({ evidence: Evidence.NEVER_SENT });
  expect(board.received('dispense')).toEqual([]);
});

it('gives up a command that is stuck behind an unanswered one', async () => {
  const board = await arcade.scripted();
  await arcade.buy(board.imei, 1);
  const second = await arcade.buy(board.imei, 2, { waitSeconds: 1 });

  expect(await arcade.finished(second)).toMatchObject({ evidence: Evidence.NEVER_SENT });
  expect(new Set(board.received('dispense').map(({ n }) => n))).toEqual(new Set([1]));
});

import { CoinsRequested, Evidence, FulfilmentFinished } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { useArcade } from './arcade.js';

const arcade = useArcade({
  // No poll and no retry falls within a test, so every step here has to be woken.
  SWEEP_INTERVAL_MS: '600000',
  COMMAND_RETRY_MS: '600000',
  // A burst of copies must not be taken for a flood.
  BOARD_MESSAGES_PER_SECOND: '100',
});

async function startSale() {
  const board = await arcade.scripted();
  const orderNo = await arcade.buy(board.imei);
  const { id } = await board.expect('dispense');
  return { board, orderNo, id };
}

describe('a request for coins', () => {
  it('is paid out once, however often it and its receipt are repeated', async () => {
    const { board, imei } = await arcade.simulated();
    board.adjust({ receiptCopies: 5 });
    const request = arcade.request(imei);
    const deliver = () => arcade.bed.deliver(arcade.service, CoinsRequested, request);
    await Promise.all([deliver(), deliver(), deliver()]);

    expect(await arcade.finished(request.orderNo)).toMatchObject({
      round: 1,
      ordered: 10,
      delivered: 10,
      evidence: Evidence.BOARD_RECEIPT,
    });
    await deliver();
    const { id } = board.view().payouts[0]!;
    await eventually(async () => {
      expect(await arcade.receipts(id)).toMatchObject([
        { verdict: 'accepted' },
        { verdict: 'repeat' },
      ]);
      expect(board.view()).toMatchObject({ payouts: [{ coins: 10 }], unacknowledged: [] });
    });
    expect(await arcade.results(request.orderNo)).toHaveLength(1);
    expect(await arcade.timeline(request.orderNo)).toEqual([
      'command_created',
      'command_sent',
      'receipt_accepted',
    ]);
  });

  it('gets a command of its own in a later round', async () => {
    const { board, imei } = await arcade.simulated();
    const request = arcade.request(imei, 2);
    for (const round of [1, 2]) await arcade.bed.send(CoinsRequested, { ...request, round });
    await eventually(() => {
      const events = arcade.bed.events(FulfilmentFinished, { orderNo: request.orderNo });
      expect(events.map(({ round }) => round).sort()).toEqual([1, 2]);
    });
    expect(board.view().out).toBe(4);
  });

  it.each([true, false, undefined])('is recorded with its kind of sale: %s', async (fromWallet) => {
    const request = { ...arcade.request((await arcade.scripted()).imei), fromWallet };
    await arcade.bed.deliver(arcade.service, CoinsRequested, request);
    const sql = 'SELECT from_wallet FROM command WHERE order_no = $1';
    expect(await arcade.service.database.query(sql, [request.orderNo])).toEqual([
      { from_wallet: fromWallet ?? null },
    ]);
  });

  it('waits its turn behind an unanswered command', async () => {
    const board = await arcade.scripted();
    const orders = [];
    for (const coins of [1, 2, 3]) orders.push(await arcade.buy(board.imei, coins));

    for (const [index, orderNo] of orders.entries()) {
      const { id, n } = await board.expect('dispense', index + 1);
      for (const later of orders.slice(index + 1)) await arcade.expectState(later, 'created');
      await board.receipt(id, 'ok', n);
      expect(await arcade.finished(orderNo)).toMatchObject({ delivered: index + 1 });
    }
    expect(board.received('dispense')).toHaveLength(3);
  });

  it('waits for an offline board, through a restart, and uses the journal it returns with', async () => {
    const login = await arcade.register();
    (await arcade.scripted(login)).cut();
    await arcade.expectReason(login.imei, 'offline');
    await arcade.buy(login.imei);
    await arcade.restartService();
    await eventually(async () => {
      expect(await arcade.rows('SELECT FROM command WHERE due_at <= now()')).toEqual([]);
    });

    const board = await arcade.connect(login);
    await board.hello('j2');
    expect(await board.expect('dispense')).toMatchObject({ n: 10, journal: 'j2' });
  });

  it.each([
    ['an unknown board', { imei: '869999999999999' }],
    ['a malformed IMEI', { imei: 'dev/#' }],
    ["another tenant's board", { tenantId: 'other' }],
    ['no coins', { coins: 0 }],
    ['more coins than a board takes', { coins: 1_001 }],
  ])('finishes unsent, with an alert, if it is for %s', async (_name, fault) => {
    const board = await arcade.scripted();
    const request = { ...arcade.request(board.imei), ...fault };
    await arcade.bed.deliver(arcade.service, CoinsRequested, request);
    await arcade.bed.deliver(arcade.service, CoinsRequested, request);

    expect(await arcade.results(request.orderNo)).toMatchObject([
      { ordered: request.coins, delivered: 0, evidence: Evidence.NEVER_SENT },
    ]);
    expect(await arcade.alerts(request.orderNo)).toEqual(['command_refused']);
    await arcade.buy(board.imei, 3);
    expect(await board.expect('dispense')).toMatchObject({ n: 3 });
  });
});

describe('a receipt', () => {
  it('for a jam after 7 delivers 7, stops sales and alerts staff', async () => {
    const { board, orderNo, id } = await startSale();
    // A heartbeat from before the jam.
    await board.status('ready');
    await board.receipt(id, 'jam', 7);

    expect(await arcade.finished(orderNo)).toMatchObject({ ordered: 10, delivered: 7 });
    expect(await arcade.reason(board.imei)).toBe('jam');
    expect(await arcade.alerts(orderNo)).toEqual(['payout_stopped']);
    await board.status('ready');
    await arcade.expectReason(board.imei, undefined);
  });

  it('is acknowledged for each copy, and its copies are counted in one row', async () => {
    const { board, orderNo, id } = await startSale();
    for (let copy = 0; copy < 20; copy++) await board.receipt(id, 'ok', 10);

    expect(await board.expect('ack', 20)).toEqual({ t: 'ack', id });
    expect(await arcade.receipts(id)).toEqual([
      { verdict: 'accepted', copies: 1 },
      { verdict: 'repeat', copies: 19 },
    ]);
    expect(await arcade.results(orderNo)).toHaveLength(1);
  });

  it('is not acknowledged until it has been committed', async () => {
    const { board, orderNo, id } = await startSale();
    // This fails the commit itself, after the handler has run to its end.
    await arcade.rows(`
      CREATE SEQUENCE failed_commits;
      CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN PERFORM nextval('failed_commits'); RAISE 'disk full'; END $$;
      CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON receipt INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION fail()`);
    await board.receipt(id, 'ok', 10);
    await eventually(async () => {
      expect(await arcade.rows('SELECT FROM failed_commits WHERE last_value > 2')).toHaveLength(1);
    });
    expect(board.received('ack')).toEqual([]);

    await arcade.rows('DROP TRIGGER fail ON receipt');
    await board.expect('ack');
    expect(await arcade.finished(orderNo)).toMatchObject({ delivered: 10 });
  });

  it.each([
    ['unknown', 4, 'unknown_outcome'],
    ['ok', 11, 'illegal'],
    ['jam', -1, 'illegal'],
    ['done', 10, 'illegal'],
  ])('saying %s with %d coins goes to review and frees the board', async (code, n, verdict) => {
    const { board, orderNo, id } = await startSale();
    await arcade.buy(board.imei, 3);
    await board.receipt(id, code, n);
    await board.receipt(id, code, n);
    await board.expect('ack', 2);

    expect((await arcade.uncertain(orderNo)).reason).toContain(board.imei);
    expect(await arcade.receipts(id)).toMatchObject([{ verdict }, { verdict: 'repeat' }]);
    expect(await arcade.alerts(orderNo)).toEqual(['payout_uncertain']);
    expect(await arcade.results(orderNo)).toEqual([]);
    expect(await board.expect('dispense', 2)).toMatchObject({ n: 3 });
  });

  it('that contradicts an earlier one gives no second result, and alerts once', async () => {
    const { board, orderNo, id } = await startSale();
    await board.receipt(id, 'cancelled', 0);
    await board.expect('ack');
    await board.receipt(id, 'ok', 10);
    await board.receipt(id, 'ok', 10);
    await board.expect('ack', 3);

    expect(await arcade.results(orderNo)).toMatchObject([{ delivered: 0 }]);
    expect(await arcade.receipts(id)).toContainEqual({ verdict: 'contradiction', copies: 2 });
    expect(await arcade.alerts(orderNo)).toEqual(['receipt_rejected']);
  });

  it("for another board's command, or for none, is kept and completes nothing", async () => {
    const { board, orderNo, id } = await startSale();
    const other = await arcade.scripted();
    await other.receipt(id, 'ok', 10);
    await other.receipt('no-such-command', 'ok', 10);
    await board.say({ t: 'receipt', id, imei: other.imei, code: 'ok', n: 10 });
    await Promise.all([other.expect('ack', 2), board.expect('ack')]);

    const wrong = { verdict: 'wrong_device', copies: 1 };
    expect(await arcade.receipts(id)).toEqual([wrong, wrong]);
    expect(await arcade.receipts('no-such-command')).toMatchObject([
      { verdict: 'unknown_command' },
    ]);
    expect(await arcade.alerts(other.imei)).toEqual(['receipt_rejected', 'receipt_rejected']);
    expect(await arcade.results(orderNo)).toEqual([]);

    await board.receipt(id, 'ok', 10);
    expect(await arcade.finished(orderNo)).toMatchObject({ delivered: 10 });
  });
});

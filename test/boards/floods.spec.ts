import { AlertRaised, BoardMessageReceived } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { TENANT, useArcade } from './arcade.js';
import { startRelay } from './relay.js';
import type { ScriptedBoard } from './scripted-board.js';

const arcade = useArcade({ COMMAND_RETRY_MS: '600000', REJECTED_RECEIPTS_PER_DAY: '3' });

const NOISE = ['{"t":', 'x'.repeat(2_000), '{"t":"status","journal":"j1","state":"ready"}'];
const flood = (board: ScriptedBoard, count: number) =>
  Promise.all(Array.from({ length: count }, (_, n) => board.say(NOISE[n % NOISE.length])));
const forwarded = ({ imei }: ScriptedBoard) => arcade.bed.events(BoardMessageReceived, { imei });

/** As firmware does, and slowly enough to stay within the rate. */
const repeatUntilAcknowledged = (board: ScriptedBoard, id: string) =>
  eventually(
    async () => {
      await board.receipt(id, 'ok', 10);
      expect(board.received('ack')).toContainEqual({ t: 'ack', id });
    },
    { intervalMs: 200 },
  );

it("drops a flood at the bridge, takes another board's receipt from its midst, and alerts once", async () => {
  const [noisy, quiet] = [await arcade.scripted(), await arcade.scripted()];
  const orderNo = await arcade.buy(quiet.imei);
  const { id } = await quiet.expect('dispense');

  const startedMs = performance.now();
  await flood(noisy, 1_500);
  await Promise.all([flood(noisy, 1_500), quiet.receipt(id, 'ok', 10)]);
  expect(await arcade.finished(orderNo)).toMatchObject({ delivered: 10 });

  // Its own message is taken again only in a later second, in which it then floods anew.
  await repeatUntilAcknowledged(noisy, 'after-the-flood');
  await flood(noisy, 100);
  await repeatUntilAcknowledged(noisy, 'after-the-second');
  const seconds = Math.ceil((performance.now() - startedMs) / 1_000) + 1;
  expect(forwarded(noisy).length).toBeLessThanOrEqual(20 * seconds + 1);

  await arcade.settle();
  expect(arcade.bed.events(AlertRaised, { kind: 'board_flooding' })).toMatchObject([
    { subject: noisy.imei, tenantId: TENANT, message: expect.stringContaining('over 20') },
  ]);
});

it('takes a receipt that was dropped in a flood when it is repeated', async () => {
  // The receipt gets through if a new second begins just before it. Then another board is tried.
  const { board, orderNo, id } = await eventually(async () => {
    const [board, witness] = [await arcade.scripted(), await arcade.scripted()];
    const orderNo = await arcade.buy(board.imei);
    const { id } = await board.expect('dispense');
    await Promise.all([flood(board, 200), board.receipt(id, 'ok', 10)]);
    await repeatUntilAcknowledged(witness, 'after-the-flood');
    expect(forwarded(board).filter(({ payload }) => Buffer.from(payload).includes(id))).toEqual([]);
    return { board, orderNo, id };
  });
  expect(await arcade.results(orderNo)).toEqual([]);

  await repeatUntilAcknowledged(board, id);
  expect(await arcade.finished(orderNo)).toMatchObject({ delivered: 10 });
});

it("stores only so many of a board's rejected receipts in a day, and every real one", async () => {
  const [board, other] = [await arcade.scripted(), await arcade.scripted()];
  const verdicts = async ({ imei }: ScriptedBoard) => {
    const rows = await arcade.rows('SELECT verdict FROM receipt WHERE imei = $1 ORDER BY id', imei);
    return rows.map(({ verdict }) => verdict);
  };
  for (let n = 0; n < 8; n++) await board.receipt(`invented-${n}`, 'ok', 1);
  await board.expect('ack', 8);
  const orderNo = await arcade.buy(board.imei);
  await board.receipt((await board.expect('dispense')).id, 'ok', 10);
  await other.receipt('invented', 'ok', 1);

  expect(await arcade.finished(orderNo)).toMatchObject({ delivered: 10 });
  expect(await verdicts(board)).toEqual([...Array(3).fill('unknown_command'), 'accepted']);
  expect(await arcade.alerts(board.imei)).toEqual(Array(3).fill('receipt_rejected'));
  await other.expect('ack');
  expect(await verdicts(other)).toEqual(['unknown_command']);

  await arcade.rows(`UPDATE receipt SET first_received_at = now() - interval '25 hours'`);
  await board.receipt('next-day', 'ok', 1);
  await eventually(async () => expect(await verdicts(board)).toHaveLength(5));
});

it('keeps large messages off the connection that all boards share', async () => {
  const board = await arcade.connect(await arcade.register());
  const bytesReadOn: (() => number)[] = [];
  const relay = await startRelay(arcade.broker.url, (_bridge, broker) => {
    bytesReadOn.push(() => broker.bytesRead);
  });
  // A login check would add its own bytes.
  await arcade.service.stop();
  await arcade.bridge.stop();
  const relayed = await arcade.startBridge({ MQTT_URL: relay.url });

  try {
    // Those around the limit must not cost the bridge its connection.
    for (const size of [900_000, 4_066, 4_067, 4_068, 4_069, 4_070, 4_071, 4_072, 900_000, 1]) {
      await board.say('x'.repeat(size));
    }
    await eventually(() => expect(forwarded(board)).toHaveLength(1));
    expect(bytesReadOn).toHaveLength(1);
    expect(bytesReadOn[0]()).toBeLessThan(50_000);
  } finally {
    await relayed.stop();
    relay.close();
    [arcade.bridge, arcade.service] = [await arcade.startBridge(), await arcade.startService()];
  }
});

import { BoardMessageReceived, toTimestamp } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { NoticeSilence } from '../../services/device-command/src/online-log/notice-silence.js';
import { useArcade } from './arcade.js';

const arcade = useArcade({ COMMAND_RETRY_MS: '600000' });

const hello = (journal = 'j1') => ({ t: 'hello', v: 1, journal });
const status = (state: string, out: number) => ({ t: 'status', journal: 'j1', state, out });
const will = { t: 'offline' };

async function logOf(imei: string) {
  const rows = await arcade.rows('SELECT * FROM board_log WHERE imei = $1 ORDER BY at, id', imei);
  return rows.map((row) => `${row.value} by ${row.cause ?? '?'} at ${row.coins_out ?? '?'}`);
}

const expectLast = (imei: string, ...entries: string[]) =>
  eventually(async () => expect((await logOf(imei)).slice(-entries.length)).toEqual(entries));

/** Has messages that were received a second apart handled one by one, in the given order. */
async function replay(messages: object[], order = messages.map((_, n) => n)) {
  const { imei } = await arcade.register();
  const firstMs = Date.now() - messages.length * 1_000;
  for (const n of order) {
    await arcade.bed.deliver(arcade.service, BoardMessageReceived, {
      imei,
      payload: Buffer.from(JSON.stringify(messages[n])),
      receivedAt: toTimestamp(new Date(firstMs + n * 1_000)),
    });
  }
  return imei;
}

const OPENING = [hello(), status('ready', 0)];
const OPENED = ['online by hello at ?', 'j1 by hello at ?', 'ready by status at 0'];

it('logs each change with the count at that time, and no heartbeat', async () => {
  const imei = await replay([
    ...OPENING,
    ...[status('ready', 0), status('ready', 10), status('empty', 12), status('empty', 12)],
    ...[status('ready', 12), status('ready', 20), will, will, hello('j2')],
  ]);
  expect(await logOf(imei)).toEqual([
    ...OPENED,
    'empty by status at 12',
    'ready by status at 12',
    'offline by will at 20',
    'online by hello at 20',
    'j2 by hello at 20',
  ]);
});

it('logs coins that came out while the board was away, once', async () => {
  const imei = await replay([
    ...OPENING,
    ...[hello(), status('ready', 0)],
    ...[hello(), status('ready', 7), status('ready', 17)],
  ]);
  expect(await logOf(imei)).toEqual([...OPENED, 'ready by status at 7']);
});

// prettier-ignore
it.each([
  ['a will', [will, hello()], [3, 2], ['offline by will at 0', 'online by ? at 0']],
  ['a jam', [status('jam', 3), status('ready', 5)], [3, 2], ['jam by status at 3', 'ready by ? at 5']],
  ['one of two changes', [status('jam', 3), status('empty', 5)], [3, 2], ['jam by status at 3', 'empty by status at 5']],
  ['a short visit', [will, hello(), will], [2, 4, 3], ['offline by will at 0', 'online by hello at 0', 'offline by ? at 0']],
  ['a will, with a later count', [will, status('ready', 9)], [3, 2], ['offline by will at ?', 'online by ? at 9']],
  ['a heartbeat', [status('ready', 0), status('jam', 3)], [3, 2], ['jam by status at 3']],
  ["another bridge's copy", [will, hello()], [2, 2, 3, 2, 3], ['offline by will at 0', 'online by hello at 0']],
])('puts %s in its place when a later message is handled first', async (_, messages, order, log) => {
  const imei = await replay([...OPENING, ...messages], [0, 1, ...order]);
  expect(await logOf(imei)).toEqual([...OPENED, ...log]);
});

it('says why a real connection ended and how the board was found again', async () => {
  const login = await arcade.register();
  const { imei } = login;
  (await arcade.scripted(login)).cut();
  await expectLast(imei, 'offline by will at ?');

  await arcade.connect(login);
  await arcade.expectReason(imei, undefined);
  await expectLast(imei, 'offline by will at ?', 'online by probe at ?');

  await arcade.setDisabled(imei, true);
  await arcade.setDisabled(imei, false);
  await (await arcade.connect(login)).receipt('old', 'ok', 1);
  await expectLast(
    imei,
    'online by probe at ?',
    'offline by login_changed at ?',
    'online by receipt at ?',
  );
});

it('logs a jam that a receipt tells of, and the count that follows it', async () => {
  const board = await arcade.scripted();
  await board.status();
  await expectLast(board.imei, 'ready by status at 120');
  await arcade.buy(board.imei);
  await board.receipt((await board.expect('dispense')).id, 'jam', 7);
  await expectLast(board.imei, 'jam by receipt at 120');
  await board.say(status('jam', 127));
  await expectLast(board.imei, 'jam by receipt at 120', 'jam by status at 127');
});

it("keeps only a flapping board's newest entries, at no cost to another's", async () => {
  await arcade.restartService({ BOARD_LOG_ENTRIES: '4' });
  const steady = await replay(OPENING);
  const flaps = [1, 2, 3, 4, 5].flatMap((n) => [status('ready', n), will]);
  expect(await logOf(await replay(flaps))).toEqual([
    'online by status at 4',
    'offline by will at 4',
    'online by status at 5',
    'offline by will at 5',
  ]);
  expect(await logOf(steady)).toEqual(OPENED);
});

it('deletes entries that are older than the retention', async () => {
  const imei = await replay(OPENING);
  await arcade.rows(
    `UPDATE board_log SET at = at - interval '1 h' * CASE kind WHEN 'state' THEN 47 ELSE 49 END
     WHERE imei = $1`,
    imei,
  );
  await arcade.restartService({ BOARD_LOG_DAYS: '2' });
  await eventually(async () => expect(await logOf(imei)).toEqual(['ready by status at 0']));
});

it('does not take an outage of its own for silence', async () => {
  const board = await arcade.scripted();
  await arcade.rows(
    `UPDATE board SET heard_at = now() - '1 h'::interval WHERE imei = $1`,
    board.imei,
  );
  await arcade.restartService();
  // A whole pass, before the service reads what the board said meanwhile.
  await arcade.service.app.get(NoticeSilence)['pass']();
  await board.status();
  await expectLast(
    board.imei,
    'online by hello at ?',
    'j1 by hello at ?',
    'ready by status at 120',
  );
});

it('logs silence once, at the time when it became too long', async () => {
  const board = await arcade.scripted();
  await arcade.restartService({ BOARD_SILENCE_MS: '500' });
  await expectLast(board.imei, 'offline by silence at ?');
  const [online, , silent] = await arcade.rows(
    'SELECT at FROM board_log WHERE imei = $1 ORDER BY id',
    board.imei,
  );
  expect(Number(silent.at) - Number(online.at)).toBe(500);

  await board.status();
  await expectLast(
    board.imei,
    'j1 by hello at ?',
    'offline by silence at ?',
    'online by status at 120',
    'ready by status at 120',
    'offline by silence at 120',
  );
});

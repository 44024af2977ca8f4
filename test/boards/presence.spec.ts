import { BoardMessageReceived } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { useArcade } from './arcade.js';

const arcade = useArcade();

const expectBoard = (imei: string, columns: object) =>
  eventually(async () => {
    expect(await arcade.rows('SELECT * FROM board WHERE imei = $1', imei)).toMatchObject([columns]);
  });

it('follows a board from registration through hello, status and will', async () => {
  const login = await arcade.register();
  expect(await arcade.reason(login.imei)).toBe('offline');
  const board = await arcade.scripted(login);

  for (const state of ['empty', 'jam', 'fault']) {
    await board.status(state);
    await arcade.expectReason(login.imei, state);
  }
  await board.status('ready');
  await arcade.expectReason(login.imei, undefined);
  await expectBoard(login.imei, { model: 'scripted', coins_out: 120, coins_in: 31 });

  board.cut();
  await arcade.expectReason(login.imei, 'offline');
});

it('keeps the last of a burst of statuses', async () => {
  const board = await arcade.scripted();
  const states = [...Array<string>(15).fill('jam'), 'empty'];
  await Promise.all(states.map((state) => board.status(state)));
  await eventually(async () => {
    const forwarded = arcade.bed.events(BoardMessageReceived, { imei: board.imei });
    expect(forwarded).toHaveLength(1 + states.length);
    const handled = await arcade.rows('SELECT FROM inbox');
    expect(handled).toHaveLength(arcade.bed.events(BoardMessageReceived).length);
  });
  expect(await arcade.reason(board.imei)).toBe('empty');
});

it("does not take an old connection's will for the new one's", async () => {
  const board = await arcade.scripted();
  // The broker's message carries nothing that tells the two apart.
  await board.say({ t: 'offline' });
  await expectBoard(board.imei, { will_at: expect.anything() });

  await arcade.buy(board.imei);
  await board.expect('dispense');
  expect(await arcade.reason(board.imei)).toBeUndefined();
});

it('keeps a board online when a new connection takes over from the old', async () => {
  const login = await arcade.register();
  await arcade.scripted(login);
  await (await arcade.connect(login)).hello('j2');
  await expectBoard(login.imei, { journal: 'j2', will_at: expect.anything() });
  expect(await arcade.reason(login.imei)).toBeUndefined();
});

it('finds a board whose hello was lost while the bridge was away', async () => {
  const login = await arcade.register();
  (await arcade.scripted(login)).cut();
  await arcade.expectReason(login.imei, 'offline');
  await arcade.bridge.stop();
  await (await arcade.connect(login)).hello();
  arcade.bridge = await arcade.startBridge();

  // Only a probe can find it, and one that takes over a second counts as a no.
  await arcade.expectReason(login.imei, undefined);
});

it('is not held up by messages outside the protocol', async () => {
  const board = await arcade.scripted();
  const noise = ['', '{', '\0\xff', '{"t":"dance"}', '{"t":"hello","journal":"\\u0000"}'];
  for (const message of noise) await board.say(message);
  await board.say({ t: 'status', journal: 'j1', state: 'jam', out: 1e30, cash: -1 });

  await arcade.expectReason(board.imei, 'jam');
  expect(await arcade.rows('SELECT error FROM dead_letter')).toEqual([]);
});

it('takes silence for offline, even from a board that stays connected', async () => {
  const board = await arcade.scripted();
  await arcade.restartService({ BOARD_SILENCE_MS: '500' });
  await arcade.expectReason(board.imei, 'offline');
  expect(board.client.connected).toBe(true);

  await eventually(async () => {
    await board.status();
    expect(await arcade.reason(board.imei)).toBeUndefined();
  });
});

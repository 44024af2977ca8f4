import { CoinsCancelRequested, CoinsRequested, Evidence } from '#libs/contracts';
import { useArcade } from './arcade.js';

// No resend falls within a test, so any `cancel` is the one that was asked for.
const arcade = useArcade({ COMMAND_RETRY_MS: '600000' });

const ask = (request) => arcade.bed.deliver(arcade.service, CoinsRequested, request);
const cancel = (request) => arcade.bed.deliver(arcade.service, CoinsCancelRequested, { request });
const unsent = { delivered: 0, evidence: Evidence.NEVER_SENT };

it('never sends a command that was cancelled while its board was away', async () => {
  const login = await arcade.register();
  const request = arcade.request(login.imei);
  await ask(request);

  await Promise.all([cancel(request), cancel(request)]);
  const board = await arcade.scripted(login);
  await arcade.buy(login.imei, 3);

  expect(await board.expect('dispense')).toMatchObject({ n: 3 });
  expect(await arcade.results(request.orderNo)).toMatchObject([unsent]);
});

it('never sends a command whose cancellation overtook its request', async () => {
  const board = await arcade.scripted();
  const request = arcade.request(board.imei);

  await cancel(request);
  await ask(request);
  await arcade.buy(board.imei, 3);

  expect(await board.expect('dispense')).toMatchObject({ n: 3 });
  expect(await arcade.results(request.orderNo)).toMatchObject([unsent]);
});

it.each([
  ['cancelled', 0],
  ['ok', 10],
])('asks the board about a command that was sent, and reports its "%s"', async (code, n) => {
  const board = await arcade.scripted();
  const request = arcade.request(board.imei);
  await ask(request);
  const { id } = await board.expect('dispense');

  await cancel(request);
  expect(await board.expect('cancel')).toEqual({ t: 'cancel', id, journal: 'j1' });
  expect(await arcade.results(request.orderNo)).toEqual([]);
  await board.receipt(id, code, n);

  const result = await arcade.finished(request.orderNo);
  expect(result).toMatchObject({ delivered: n, evidence: Evidence.BOARD_RECEIPT });
  expect(result.fault).toBeUndefined();
  expect(board.received('dispense')).toHaveLength(1);
});

it('changes nothing once the board has answered, and gives the next round a new id', async () => {
  const board = await arcade.scripted();
  const request = arcade.request(board.imei);
  await ask(request);
  const { id } = await board.expect('dispense');
  await board.receipt(id, 'jam', 0);
  expect(await arcade.finished(request.orderNo)).toMatchObject({ delivered: 0, fault: 'jam' });

  await ask({ ...request, round: 2 });
  await cancel(request);

  expect((await board.expect('dispense', 2)).id).not.toBe(id);
  expect(await arcade.results(request.orderNo)).toHaveLength(1);
  expect(await arcade.timeline(request.orderNo)).not.toContain('command_cancelling');
});

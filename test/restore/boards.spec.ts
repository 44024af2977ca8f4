import { CoinsRequested, FulfilmentUncertain, toTimestamp } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { fence } from '#test/restore';
import { deviceCommand } from '../../services/device-command/src/index.js';
import { useArcade } from '../boards/arcade.js';

const arcade = useArcade({ COMMAND_RETRY_MS: '600000' });

async function restore() {
  await arcade.service.stop();
  const summary = await fence(arcade.bed, deviceCommand);
  arcade.service = await arcade.startService();
  return summary;
}

function ask(imei: string, coins: number, since = new Date()) {
  const request = { ...arcade.request(imei, coins), waitingSince: toTimestamp(since) };
  return arcade.bed.deliver(arcade.service, CoinsRequested, request).then(() => request.orderNo);
}

it('sends neither a command that was waiting nor one whose request was on its way', async () => {
  const login = await arcade.register();
  const waiting = await ask(login.imei, 10);
  const since = new Date();

  expect(await restore()).toBe('Coin commands stopped: 1.');
  const board = await arcade.scripted(login);
  const late = await ask(login.imei, 9, since);
  await ask(login.imei, 3);

  expect(await board.expect('dispense')).toMatchObject({ n: 3 });
  for (const orderNo of [waiting, late]) {
    expect(await arcade.uncertain(orderNo)).toMatchObject({ atLeast: 0, ended: false });
    expect(await arcade.results(orderNo)).toEqual([]);
  }
});

it('passes on the count of a command that was sent only after the backup', async () => {
  const login = await arcade.register();
  const orderNo = await ask(login.imei, 10);
  await restore();
  const [{ id }] = await arcade.rows('SELECT id FROM command WHERE order_no = $1', orderNo);

  await (await arcade.scripted(login)).receipt(id, 'jam', 7);

  await eventually(() =>
    expect(arcade.bed.events(FulfilmentUncertain, { orderNo, atLeast: 7 })).toHaveLength(1),
  );
  expect(await arcade.results(orderNo)).toEqual([]);
});

it('asks the board about a command that had gone out, and does not send it again', async () => {
  const board = await arcade.scripted();
  const orderNo = await ask(board.imei, 10);
  const { id } = await board.expect('dispense');

  await restore();

  expect(await board.expect('cancel')).toMatchObject({ id });
  await board.receipt(id, 'ok', 10);
  expect(await arcade.finished(orderNo)).toMatchObject({ delivered: 10 });
  expect(board.received('dispense')).toHaveLength(1);
});

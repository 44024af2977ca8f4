import { Boards, Bridge } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { noteLoginSent } from '../../services/device-command/src/logins/login.queries.js';
import { findBoard } from '../../services/device-command/src/boards/board.queries.js';
import { signingBus, TENANT, useArcade } from './arcade.js';
import type { Login } from './scripted-board.js';

const arcade = useArcade();
const rotate = (imei: string) =>
  arcade.bed.bus.demand(Boards.rotateBoardSecret, { imei, tenantId: TENANT });
const expectRefused = (login: Login) =>
  expect(arcade.connect(login)).rejects.toThrow('Not authorized');

async function untilAllAreChecked() {
  const [{ now }] = await arcade.rows('SELECT now()');
  await arcade.bridge.stop();
  arcade.bridge = await arcade.startBridge();
  await eventually(async () => {
    const unchecked = 'SELECT imei FROM board WHERE (login_checked_at > $1) IS NOT TRUE';
    expect(await arcade.rows(unchecked, now)).toEqual([]);
  });
}

it('gives a broker that has lost its logins all of them back, except disabled ones', async () => {
  const logins: Login[] = [];
  // More than two batches of the sweep.
  for (let n = 0; n < 40; n++) logins.push(await arcade.register());
  const disabled = await arcade.register();
  await arcade.setDisabled(disabled.imei, true);
  await arcade.broker.resume({ deleteStore: true });

  for (const login of logins) await eventually(() => arcade.connect(login));
  await untilAllAreChecked();
  await expectRefused(disabled);
  const { client } = await arcade.scripted(logins[0]);
  await expect(client.subscribeAsync('dev/+/up')).rejects.toThrow('Subscribe error');
});

it('makes changes that were stored while the broker was away, after a restart too', async () => {
  const [rotated, disabled] = [await arcade.register(), await arcade.register()];
  await arcade.broker.pause();
  const { secret, brokerUpdated } = await rotate(rotated.imei);
  expect(brokerUpdated).toBe(false);
  expect(await arcade.setDisabled(disabled.imei, true)).toMatchObject({ brokerUpdated: false });
  expect(await arcade.reason(disabled.imei)).toBe('disabled');
  await arcade.service.stop();
  await arcade.broker.resume();
  const stillAdmitted = await arcade.connect(disabled);
  arcade.service = await arcade.startService();

  await eventually(() => expect(stillAdmitted.client.connected).toBe(false));
  await eventually(() => arcade.connect({ ...rotated, secret }));
  await expectRefused(rotated);
  await expectRefused(disabled);
});

it('mends logins that are out of date, and disconnects no board whose login is right', async () => {
  const [stale, disabled] = [await arcade.register(), await arcade.register()];
  const healthy = await arcade.scripted();
  const { secret } = await rotate(stale.imei);
  await arcade.setDisabled(disabled.imei, true);
  // As in a broker that was restored from a backup.
  for (const login of [stale, disabled])
    await signingBus(arcade.bed).demand(Bridge.provisionBoard, login);

  await untilAllAreChecked();
  await expectRefused(stale);
  await expectRefused(disabled);
  await arcade.connect({ ...stale, secret });
  expect(healthy.client.connected).toBe(true);
});

it('ends with the stored secret when rotations race on two replicas', async () => {
  const login = await arcade.register();
  const replica = await arcade.startService();
  const rotations = await Promise.all([1, 2, 3, 4, 5, 6].map(() => rotate(login.imei)));
  rotations.sort((a, b) => b.secretVersion - a.secretVersion);
  expect(rotations.map(({ secretVersion }) => secretVersion)).toEqual([7, 6, 5, 4, 3, 2]);

  await eventually(() => arcade.connect({ ...login, secret: rotations[0].secret }));
  await expectRefused({ ...login, secret: rotations[1].secret });
  await replica.stop();
});

it('mends an old login that overtook the new one, whichever sender reports last', async () => {
  const login = await arcade.register();
  const { database } = arcade.service;
  const before = await findBoard(database, login.imei);
  const { secret } = await rotate(login.imei);
  const after = await findBoard(database, login.imei);

  await signingBus(arcade.bed).demand(Bridge.provisionBoard, login);
  await database.transaction(async (tx) => {
    for (const sent of [before, after]) await noteLoginSent(tx, sent!, new Date());
  });
  await eventually(() => arcade.connect({ ...login, secret }));
  await expectRefused(login);
});

it('finds a login that went missing while the broker stayed up', async () => {
  const login = await arcade.register();
  await signingBus(arcade.bed).demand(Bridge.revokeBoard, { imei: login.imei });
  await expectRefused(login);
  await arcade.restartService({ LOGIN_CHECK_MS: '1000' });
  await eventually(() => arcade.connect(login));
});

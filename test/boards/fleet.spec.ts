import { addDays, AlertRaised, Catalog, dayOf, StaffRole, toDate } from '#libs/contracts';
import { expectAlerts } from '#test/alerts';
import { eventually } from '#test/eventually';
import { EAGER_SWEEPS } from '#test/service';
import { hireAs, problem } from '../../services/admin/test/office.js';
import { TENANT } from './arcade.js';
import type { ScriptedBoard } from './scripted-board.js';
import { useVenue } from './venue.js';

const GRACE_MS = 600;
const venue = useVenue({
  ...EAGER_SWEEPS,
  OFFLINE_GRACE_MS: String(GRACE_MS),
  COMMAND_RETRY_MS: '60000',
});
const { arcade } = venue;

const expectSaid = (subject: string, expected: string[]) =>
  expectAlerts(arcade.bed, 'device-command', subject, expected);

async function installed() {
  const board = await arcade.scripted();
  await venue.install(board.imei);
  return board;
}

/** Buys ten coins, and has the board answer so. */
async function sell(board: ScriptedBoard, code: string, coins: number) {
  const nth = board.received('dispense').length + 1;
  const orderNo = await venue.buy(board.imei);
  await board.receipt((await board.expect('dispense', nth)).id, code, coins);
  await board.expect('ack', nth);
  return orderNo;
}

it('lists boards with their machines, a page at a time and by each filter', async () => {
  const [jammed, unheard, disabled] = [
    await installed(),
    await arcade.register(),
    await arcade.register(),
  ];
  await arcade.register(undefined, 'other');
  await arcade.setDisabled(disabled.imei, true);
  await jammed.status('jam');
  await arcade.expectReason(jammed.imei, 'jam');
  const imeisOf = async (query: string) =>
    (await venue.owner.pages(`boards?limit=2&${query}`)).flat().map(({ imei }) => imei);

  expect(await imeisOf('')).toEqual([jammed.imei, unheard.imei, disabled.imei]);
  expect(await imeisOf('presence=offline')).toEqual([unheard.imei]);
  expect(await imeisOf('presence=disabled')).toEqual([disabled.imei]);
  expect(await imeisOf(`q=${unheard.imei.slice(-4)}`)).toEqual([unheard.imei]);
  for (const query of ['presence=online', 'state=jam', 'storeId=store']) {
    expect((await venue.owner.get(`boards?${query}`)).body.items).toEqual([
      {
        ...{ imei: jammed.imei, tenantId: TENANT, online: true, disabled: false, state: 'jam' },
        ...{ model: 'scripted', firmware: '1', heardAt: expect.any(String) },
        machine: {
          id: `m${jammed.imei}`,
          name: 'Arcade',
          storeId: 'store',
          storeName: 'store',
          active: true,
        },
      },
    ]);
  }
  expect((await venue.owner.get('boards?q=%25')).status).toBe(400);
});

it("shows a clerk nothing of what a board sold in another's store", async () => {
  const { bed } = arcade;
  const board = await installed();
  const path = `boards/${board.imei}`;
  await bed.bus.demand(Catalog.createStore, { id: 'west', tenantId: TENANT, name: 'West' });
  const scope = { tenantId: TENANT, stores: { ids: ['west'] } };
  const clerk = await hireAs(bed, venue.office, 'clerk', StaffRole.STORE_CLERK, scope);
  await sell(board, 'ok', 10);
  await venue.buy(board.imei);
  const held = await board.expect('dispense', 2);
  await venue.expectStep(await venue.buy(board.imei), 'command_created');
  expect((await clerk.get('boards')).body.items).toEqual([]);
  expect(await clerk.get(path)).toEqual(problem(404, 'board_not_found'));

  const move = { machineId: `m${board.imei}`, storeId: 'west', oldStoreId: 'store' };
  await bed.bus.demand(Catalog.moveMachine, move);
  const orderNo = await venue.buy(board.imei);
  await venue.expectStep(orderNo, 'command_created');

  expect((await clerk.get('boards')).body.items).toMatchObject([{ imei: board.imei }]);
  expect((await venue.owner.get(path)).body).toMatchObject({
    unanswered: { id: held.id },
    waitingCount: 2,
  });
  expect((await clerk.get(path)).body).toMatchObject({
    unanswered: null,
    waiting: [{ orderNo }],
    waitingCount: 1,
  });
  await board.receipt('no-such-command', 'ok', 1);
  for (const nth of [2, 3, 4])
    await board.receipt((await board.expect('dispense', nth)).id, 'ok', 10);
  await board.expect('ack', 5);
  expect((await venue.owner.get(`${path}/receipts`)).body.items).toHaveLength(5);
  expect((await clerk.get(`${path}/receipts`)).body.items).toMatchObject([{ orderNo }]);
  expect((await clerk.post(`${path}/disable`, { reason: 'A test' })).status).toBe(403);
});

it('counts commands by the model and firmware that got them', async () => {
  const board = await installed();
  const become = async (model: string, fw: string) => {
    await board.say({ t: 'hello', v: 1, journal: 'j1', model, fw });
    await eventually(async () => {
      const { body } = await venue.owner.get(`boards/${board.imei}`);
      expect(body).toMatchObject({ model, firmware: fw });
    });
  };
  await become('old', '1');
  await sell(board, 'ok', 10);
  await become('old', '2');
  await sell(board, 'unknown', 0);
  await sell(board, 'jam', 4);
  await become('new', '1');

  const today = dayOf(new Date());
  const read = (from: string, until: string, staff = venue.owner) =>
    staff.get(`overview/board-models?from=${from}&until=${until}`);
  const counts = (sent: number, failed: number, unanswered: number) => ({
    boards: 0,
    sent,
    failed,
    unanswered,
  });
  const { items } = (await read(addDays(today, -366), today)).body;
  expect(items).toContainEqual({
    ...{ model: 'old', ...counts(3, 1, 1) },
    firmwares: [
      { firmware: '2', ...counts(2, 1, 1) },
      { firmware: '1', ...counts(1, 0, 0) },
    ],
  });
  expect(items).toContainEqual(
    expect.objectContaining({ model: 'new', ...counts(0, 0, 0), boards: 1 }),
  );
  const earlier = (await read(addDays(today, -9), addDays(today, -2))).body.items;
  expect(earlier.map(({ model }) => model)).toEqual(['new', 'scripted']);
  expect((await read(today, today, venue.stranger)).body).toEqual({ items: [] });
  for (const from of [addDays(today, -367), addDays(today, 1), '2026-02-30']) {
    expect((await read(from, today)).status).toBe(400);
  }
});

describe('alerts', () => {
  it('tell a state once with two replicas, and end when the board is disabled', async () => {
    const replica = await arcade.startService();
    const board = await installed();
    await board.status('empty');
    await expectSaid(board.imei, ['+board_empty']);
    await board.status('empty');
    await arcade.setDisabled(board.imei, true);
    await expectSaid(board.imei, ['+board_empty', '-board_empty']);
    await replica.stop();
  });

  it('tell a jam in mid-payout once, until the board is ready', async () => {
    const [board, witness] = [await installed(), await arcade.scripted()];
    const orderNo = await sell(board, 'jam', 4);
    await board.status('jam');
    // Its IMEI comes later, so the sweep has seen the jam by the time that it tells of this.
    await witness.status('fault');
    await expectSaid(witness.imei, ['+board_fault']);
    await expectSaid(orderNo, ['+payout_stopped']);
    await board.status('ready');
    await expectSaid(orderNo, ['+payout_stopped', '-payout_stopped']);
    await expectSaid(board.imei, []);
  });

  it.each(['refund', 'retry'])('end a doubt when staff %s the order', async (action) => {
    const orderNo = await sell(await installed(), 'unknown', 0);
    await venue.expectOrder(orderNo, { fulfilment: 'review' });
    const decision = {
      reason: 'A test',
      evidence: 'The tray',
      ...(action === 'retry' && { delivered: 0 }),
    };
    expect((await venue.owner.confirm(`orders/${orderNo}/${action}`, decision)).status).toBe(200);
    await expectSaid(orderNo, ['+payout_uncertain', '-payout_uncertain']);
  });

  it('give a board the whole grace period after an outage of the bridge', async () => {
    const login = await arcade.register();
    const { imei } = await arcade.scripted(login);
    await arcade.bridge.stop();
    await arcade.rows(`UPDATE board SET heard_at = now() - interval '1 h' WHERE imei = $1`, imei);
    const backAtMs = Date.now();
    arcade.bridge = await arcade.startBridge();

    await expectSaid(imei, ['+board_offline']);
    const [alert] = arcade.bed.events(AlertRaised, { subject: imei });
    expect(alert).toMatchObject({ tenantId: TENANT, deviceId: imei });
    expect(toDate(alert.raisedAt).getTime()).toBeGreaterThanOrEqual(backAtMs + GRACE_MS);
    expect(toDate(alert.since).getTime()).toBeLessThan(backAtMs);

    await arcade.scripted(login);
    await expectSaid(imei, ['+board_offline', '-board_offline']);
  });
});

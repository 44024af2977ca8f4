import { Boards, Evidence } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { EAGER_SWEEPS } from '#test/service';
import { admin } from '../../services/admin/src/index.js';
import { type Client, hire, problem } from '../../services/admin/test/office.js';
import { TENANT, useArcade } from './arcade.js';

const arcade = useArcade({
  ...EAGER_SWEEPS,
  COMMAND_RETRY_MS: '200',
  COMMAND_REVIEW_MS: '300',
});

let owner: Client;
let stranger: Client;
beforeAll(async () => {
  const office = await arcade.bed.start(admin, { PORT: '0' });
  owner = await hire(arcade.bed, office, 'owner', TENANT);
  stranger = await hire(arcade.bed, office, 'stranger', 'other');
});

it('rotates a secret, cuts the old login, and keeps both out of the audit log', async () => {
  const login = await arcade.register();
  const { imei, client } = await arcade.scripted(login);
  const { body } = await owner.confirm(`boards/${imei}/rotate-secret`);
  expect(body).toEqual({ imei, secret: expect.any(String), brokerUpdated: true });

  await expect(arcade.connect(login)).rejects.toThrow('Not authorized');
  await eventually(() => expect(client.connected).toBe(false));
  expect(await arcade.reason(imei)).toBe('offline');
  await arcade.scripted({ ...login, secret: body.secret });
  expect((await arcade.register(imei)).secret).toBe(body.secret);

  const audit = await owner.auditOf(imei);
  expect(audit).toMatchObject([
    { action: 'board.rotate_secret', before: { secretVersion: 1 }, after: { secretVersion: 2 } },
  ]);
  expect(JSON.stringify(audit)).not.toMatch(new RegExp(`${login.secret}|${body.secret}`));
});

it('disables a board until it is enabled, whatever else is done to it', async () => {
  const login = await arcade.register();
  const { imei, client } = await arcade.scripted(login);
  const disabled = await owner.confirm(`boards/${imei}/disable`);
  expect(disabled.body).toEqual({ imei, disabled: true, brokerUpdated: true });
  await expect(arcade.connect(login)).rejects.toThrow('Not authorized');
  await eventually(() => expect(client.connected).toBe(false));

  const { secret } = (await owner.confirm(`boards/${imei}/rotate-secret`)).body;
  await arcade.register(imei);
  await expect(arcade.connect({ ...login, secret })).rejects.toThrow('Not authorized');
  expect(await arcade.reason(imei)).toBe('disabled');

  const enabled = await owner.confirm(`boards/${imei}/enable`);
  expect(enabled.body).toEqual({ imei, disabled: false, brokerUpdated: true });
  expect(await arcade.reason(imei)).toBe('offline');
  const back = await arcade.scripted({ ...login, secret });
  await owner.confirm(`boards/${imei}/enable`);
  await back.status('jam');
  await arcade.expectReason(imei, 'jam');
  expect(await owner.auditOf(imei)).toMatchObject([
    { action: 'board.enable', before: { disabled: false }, after: { disabled: false } },
    { action: 'board.enable', before: { disabled: true }, after: { disabled: false } },
    { action: 'board.rotate_secret' },
    { action: 'board.disable', before: { disabled: false }, after: { disabled: true } },
  ]);
});

it("reviews a disabled board's sent command, refunds its unsent one, and takes late proof", async () => {
  const login = await arcade.register();
  const board = await arcade.scripted(login);
  const sent = await arcade.buy(login.imei);
  const { id } = await board.expect('dispense');
  await owner.confirm(`boards/${login.imei}/disable`);
  const unsent = await arcade.buy(login.imei, 10, { waitSeconds: 1 });

  await arcade.uncertain(sent);
  const refund = { delivered: 0, evidence: Evidence.NEVER_SENT };
  expect(await arcade.finished(unsent)).toMatchObject(refund);
  expect(await arcade.results(sent)).toEqual([]);

  await owner.confirm(`boards/${login.imei}/enable`);
  await (await arcade.connect(login)).receipt(id, 'ok', 10);
  expect(await arcade.finished(sent)).toMatchObject({ delivered: 10 });
});

it('sends no new command to a disabled board that the broker still admits', async () => {
  const board = await arcade.scripted();
  // The row alone, as it is before the broker has been told.
  await arcade.rows('UPDATE board SET disabled = true WHERE imei = $1', board.imei);
  const orderNo = await arcade.buy(board.imei, 10, { waitSeconds: 1 });
  expect(await arcade.finished(orderNo)).toMatchObject({ evidence: Evidence.NEVER_SENT });
  expect(board.received('dispense')).toEqual([]);
});

it.each(['rotate-secret', 'disable', 'enable'])(
  "answers %s for another tenant's board as for none, and acts only when confirmed",
  async (action) => {
    const login = await arcade.register();
    const ask = (client: Client, imei: string) =>
      client.post(`boards/${imei}/${action}`, { reason: 'Stolen' });
    const notFound = problem(404, 'board_not_found');
    expect(await ask(stranger, login.imei)).toEqual(notFound);
    expect(await ask(owner, arcade.newImei())).toEqual(notFound);
    expect(await ask(owner, 'bridge')).toEqual(notFound);
    expect(await ask(owner, login.imei)).toMatchObject({ status: 428 });
    await arcade.scripted(login);
  },
);

it("refuses a call that names another tenant's board", async () => {
  const login = await arcade.register();
  const { bus } = arcade.bed;
  const request = { imei: login.imei, tenantId: 'other', disabled: true };
  const notFound = { code: 'board_not_found' };
  expect(await bus.call(Boards.rotateBoardSecret, request)).toMatchObject(notFound);
  expect(await bus.call(Boards.setBoardDisabled, request)).toMatchObject(notFound);
  await arcade.scripted(login);
});

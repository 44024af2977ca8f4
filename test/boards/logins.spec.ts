import { BoardMessageReceived, Boards, Bridge } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { signingBus, TENANT, useArcade } from './arcade.js';

const arcade = useArcade();
const note = Buffer.from('{"t":"note"}');
const send = (imei: string, payload = note) =>
  signingBus(arcade.bed).call(Bridge.sendToBoard, { imei, payload });
const uplinks = (imei: string) =>
  arcade.bed.events(BoardMessageReceived, { imei }).map((m) => Buffer.from(m.payload).toString());

describe('registering a board', () => {
  it('gives one secret to simultaneous and later calls, and stores it sealed', async () => {
    const imei = arcade.newImei();
    const logins = await Promise.all([1, 2, 3, 4].map(() => arcade.register(imei)));
    const login = await arcade.register(imei);

    expect(logins).toEqual([login, login, login, login]);
    expect((await arcade.register()).secret).not.toBe(login.secret);
    const [row] = await arcade.rows('SELECT sealed_secret FROM board WHERE imei = $1', imei);
    expect((row!.sealed_secret as Buffer).includes(login.secret)).toBe(false);
    await arcade.scripted(login);
  });

  it('leaves a connected board connected', async () => {
    const board = await arcade.scripted();
    await arcade.register(board.imei);
    expect(await send(board.imei)).toMatchObject({ subscribed: true });
    await board.expect('note');
  });

  it('replaces a login that the broker holds with another secret', async () => {
    const imei = arcade.newImei();
    const secret = 'left-from-an-earlier-database';
    await signingBus(arcade.bed).demand(Bridge.provisionBoard, { imei, secret });
    const login = await arcade.register(imei);

    await expect(arcade.connect({ ...login, secret })).rejects.toThrow('Not authorized');
    await arcade.scripted(login);
  });

  it("refuses another tenant's board, and tells that tenant nothing about it", async () => {
    const { imei } = await arcade.scripted();
    const answer = await arcade.bed.bus.call(Boards.registerBoard, { imei, tenantId: 'other' });
    expect(answer).toMatchObject({ kind: 'conflict', code: 'imei_taken' });
    expect(await arcade.reason(imei, 'other')).toBe('unregistered');
  });

  it.each(['', '86000000000001', '+', '860000000000001/#', '860000000000001\n', 'bridge', '\0'])(
    'refuses %j as an IMEI on every call',
    async (imei) => {
      const { bus } = arcade.bed;
      const refusal = { kind: 'invalid', code: 'invalid_imei' };
      const secret = 'a'.repeat(32);
      expect(await bus.call(Boards.registerBoard, { imei, tenantId: TENANT })).toMatchObject(
        refusal,
      );
      expect(
        await signingBus(arcade.bed).call(Bridge.provisionBoard, { imei, secret }),
      ).toMatchObject(refusal);
      expect(await signingBus(arcade.bed).call(Bridge.revokeBoard, { imei })).toMatchObject(
        refusal,
      );
      expect(await send(imei)).toMatchObject(refusal);
      expect(await arcade.reason(imei)).toBe('unregistered');
    },
  );

  it('refuses an empty tenant id and a short secret', async () => {
    const { bus } = arcade.bed;
    const imei = arcade.newImei();
    expect(await bus.call(Boards.registerBoard, { imei, tenantId: '' })).toMatchObject({
      code: 'tenant_not_found',
    });
    expect(
      await signingBus(arcade.bed).call(Bridge.provisionBoard, { imei, secret: '' }),
    ).toMatchObject({
      code: 'invalid_secret',
    });
  });
});

describe("a board's login", () => {
  it('works only with its IMEI as the client id', async () => {
    const login = await arcade.register();
    await expect(arcade.connect(login, { clientId: arcade.newImei() })).rejects.toThrow(
      'Not authorized',
    );
  });

  it.each([
    '#',
    'dev/+/up',
    'dev/+/down',
    '$share/b/dev/+/up',
    '$share/b/dev/+/down',
    '$share/b/dev/{own}/down',
    '$share/b/dev/860000000000001/up',
    '$share/b/dev/860000000000001/down',
    'dev/860000000000001/up',
    'dev/860000000000001/down',
    'dev/{own}/up',
    'dev/{own}/#',
    '$SYS/#',
    '$CONTROL/#',
  ])('cannot subscribe to %s', async (topic) => {
    const { client, imei } = await arcade.scripted();
    await expect(client.subscribeAsync(topic.replace('{own}', imei))).rejects.toThrow(
      'Subscribe error',
    );
  });

  it("neither reads nor writes another board's topics", async () => {
    const [one, two] = [await arcade.scripted(), await arcade.scripted()];
    await expect(one.client.subscribeAsync(`dev/${two.imei}/down`)).rejects.toThrow('Subscribe');
    await one.client.publishAsync(`dev/${two.imei}/up`, '{"t":"stray"}', { qos: 1 });
    await one.client.publishAsync(`dev/${two.imei}/down`, '{"t":"stray"}', { qos: 1 });
    await send(two.imei);
    await send(one.imei, Buffer.from('{"t":"last"}'));
    await two.say('last');

    await Promise.all([one.expect('last'), two.expect('note')]);
    await eventually(() => expect(uplinks(two.imei)).toContain('last'));
    expect(one.received('note')).toEqual([]);
    expect(two.received('stray')).toEqual([]);
    expect(uplinks(two.imei)).not.toContain('{"t":"stray"}');
  });

  it("cannot leave a will on another board's topic", async () => {
    const [login, other] = [await arcade.register(), await arcade.scripted()];
    const will = { topic: `dev/${other.imei}/up`, payload: 'stray', qos: 1 } as const;
    (await arcade.connect(login, { will })).cut();
    await eventually(async () =>
      expect(await send(login.imei)).toMatchObject({ subscribed: false }),
    );
    await other.say('last');

    await eventually(() => expect(uplinks(other.imei)).toContain('last'));
    expect(uplinks(other.imei)).not.toContain('stray');
  });

  it('cannot change logins', async () => {
    const [board, other] = [await arcade.scripted(), await arcade.scripted()];
    const commands = [{ command: 'deleteClient', username: other.imei }];
    const topic = '$CONTROL/dynamic-security/v1';
    await board.client.publishAsync(topic, JSON.stringify({ commands }), { qos: 1 });
    expect(await send(other.imei)).toMatchObject({ subscribed: true });
  });
});

describe('the bridge', () => {
  it('keeps nothing for a board that is away', async () => {
    const login = await arcade.register();
    expect(await send(login.imei)).toMatchObject({ subscribed: false });
    const board = await arcade.connect(login);
    await send(login.imei, Buffer.from('{"t":"last"}'));
    await board.expect('last');
    expect(board.received('note')).toEqual([]);
  });

  it('carries up to 255 bytes each way', async () => {
    const board = await arcade.connect(await arcade.register());
    for (const size of [500_000, 256, 255]) await board.say('x'.repeat(size));
    await eventually(() => expect(uplinks(board.imei)).toEqual(['x'.repeat(255)]));
    expect(await send(board.imei, Buffer.alloc(256))).toMatchObject({ code: 'message_too_large' });
  });

  it('does not replay a message that a board has left retained', async () => {
    const board = await arcade.connect(await arcade.register());
    await arcade.bridge.stop();
    await board.client.publishAsync(`dev/${board.imei}/up`, 'old', { qos: 1, retain: true });
    arcade.bridge = await arcade.startBridge();
    await board.say('new');
    await eventually(() => expect(uplinks(board.imei)).toEqual(['new']));
  });
});

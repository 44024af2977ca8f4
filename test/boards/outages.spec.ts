import { fromBinary } from '@bufbuild/protobuf';
import { Boards, Bridge, CoinsRequested, FulfilmentFinished } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { signingBus, TENANT, useArcade } from './arcade.js';
import { startRelay } from './relay.js';

const arcade = useArcade({
  COMMAND_RETRY_MS: '200',
  COMMAND_MAX_SENDS: '100',
  EVENT_ACK_WAIT_MS: '1000',
  OUTBOX_CONFIRM_MS: '200',
});
const send = (imei: string, t: string) =>
  signingBus(arcade.bed).call(Bridge.sendToBoard, {
    imei,
    payload: Buffer.from(JSON.stringify({ t })),
  });
const sendWhenPossible = (imei: string, t: string) =>
  eventually(async () => expect(await send(imei, t)).toMatchObject({ subscribed: true }));

it('starts while the broker is down, refuses calls, and sends none of them later', async () => {
  const login = await arcade.register();
  await arcade.bridge.stop();
  const registration = { imei: arcade.newImei(), tenantId: TENANT };
  const register = () => arcade.bed.bus.call(Boards.registerBoard, registration);
  expect(await register()).toMatchObject({ kind: 'unavailable', code: 'bridge_unavailable' });

  await arcade.broker.pause();
  arcade.bridge = await arcade.startBridge();
  expect(await send(login.imei, 'early')).toMatchObject({ code: 'broker_unavailable' });
  expect(await register()).toMatchObject({ code: 'broker_unavailable' });

  await arcade.broker.resume();
  const board = await arcade.connect(login);
  await sendWhenPossible(login.imei, 'late');
  await board.expect('late');
  expect(board.received('early')).toEqual([]);
  await arcade.scripted(await arcade.register(registration.imei));
});

it('drops a connection on which the broker falls silent, and does not resend', async () => {
  const board = await arcade.scripted();
  let swallow = () => {};
  const relay = await startRelay(arcade.broker.url, (bridge, broker) => {
    swallow = () => void bridge.unpipe(broker).resume();
  });
  await arcade.bridge.stop();
  const relayed = await arcade.startBridge({ MQTT_URL: relay.url, MQTT_TIMEOUT_MS: '500' });

  try {
    await sendWhenPossible(board.imei, 'first');
    swallow();
    expect(await send(board.imei, 'lost')).toMatchObject({ code: 'broker_failed' });
    await sendWhenPossible(board.imei, 'last');
    await board.expect('last');
    expect(board.received('lost')).toEqual([]);
  } finally {
    await relayed.stop();
    relay.close();
    arcade.bridge = await arcade.startBridge();
  }
});

it('pays once when the broker dies, forgets its logins and gets them back', async () => {
  const { board, imei } = await arcade.simulated();
  await arcade.broker.pause();
  const orderNo = await arcade.buy(imei);
  await arcade.expectState(orderNo, 'publish_failed');
  await arcade.broker.resume({ deleteStore: true });

  expect(await arcade.finished(orderNo)).toMatchObject({ delivered: 10 });
  expect(board.view().payouts).toMatchObject([{ coins: 10 }]);
});

it('pays once when NATS dies in mid-payout and loses its store', async () => {
  const { board, imei } = await arcade.simulated();
  board.adjust({ receiptCopies: 0 });
  const orderNo = await arcade.buy(imei);
  await eventually(() => expect(board.view().out).toBeGreaterThan(0));
  await arcade.bed.hub.pause();
  board.adjust({ receiptCopies: 1 });
  await eventually(() => expect(board.view().out).toBe(10));
  await arcade.bed.hub.resume({ deleteStore: true });

  // Read from the stream: the service may be back, and send it, before the test's own link is.
  await eventually(async () => {
    const { streams } = await arcade.bed.link.connection.jetstreamManager();
    const last = await streams.getMessage('EVENTS', { last_by_subj: FulfilmentFinished.subject });
    expect(fromBinary(FulfilmentFinished.schema, last.data)).toMatchObject({
      orderNo,
      delivered: 10,
    });
  });
  expect(board.view().payouts).toMatchObject([{ coins: 10 }]);
});

it('pays each order once with two replicas of each service, and after one of each stops', async () => {
  const replicas = [await arcade.startBridge(), await arcade.startService()];
  const machines = await Promise.all([arcade.simulated(), arcade.simulated(), arcade.simulated()]);
  const requests = machines.flatMap(({ imei }) => [1, 2, 3, 4].map((n) => arcade.request(imei, n)));
  await Promise.all([...requests, ...requests].map((one) => arcade.bed.send(CoinsRequested, one)));
  await eventually(() => expect(machines[0].board.view().payouts.length).toBeGreaterThan(1));
  await Promise.all(replicas.map((replica) => replica.stop()));

  for (const { orderNo, coins } of requests) {
    expect(await arcade.finished(orderNo)).toMatchObject({ delivered: coins });
  }
  for (const { board } of machines) {
    const payouts = board.view().payouts.map(({ coins }) => coins);
    expect(payouts.sort()).toEqual([1, 2, 3, 4]);
  }
  expect(await arcade.rows('SELECT error FROM dead_letter')).toEqual([]);
});

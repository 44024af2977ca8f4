import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { connectAsync } from 'mqtt';
import { eventually } from '#test/eventually';
import { makePdf } from '#test/pdf';
import { descendantsOf, stillRunning } from '#test/process-tree';
import { npmRun, type RunningStack, START_TIMEOUT_MS, startStack } from '#test/stack';
import { tempDir } from '#test/temp';
import type { Customer } from '../../cli/src/demo/customer.js';
import { squatPort } from './squat-port.js';

jest.setTimeout(2 * START_TIMEOUT_MS);

const PATIENT = { timeoutMs: 60_000, intervalMs: 100 };

let stack: RunningStack;
let customer: Customer;

beforeAll(async () => {
  const home = join(tempDir('home'), "门店 it's here");
  stack = await startStack({ home, args: ['--spare-boards', '2'] });
  customer = await stack.logIn('first');
});
afterAll(() => stack?.stop());

async function buyCoins() {
  const placed = await eventually(() => customer.orderCoins(stack.boards[0].code, 10), PATIENT);
  await stack.sandbox.pay(placed.payParams.package);
  return stack.settled(placed.orderNo);
}

it('lets firmware of our own sell through a spare board', async () => {
  expect(stack.spareBoards).toHaveLength(2);
  const { code, imei, secret } = stack.spareBoards[1];
  const journal = '9f3a01bc';
  const board = await connectAsync(stack.mqttUrl, {
    protocolVersion: 4,
    clientId: imei,
    username: imei,
    password: secret,
  });
  const send = (message: object) =>
    board.publishAsync(`dev/${imei}/up`, JSON.stringify(message), { qos: 1 });
  const received: { t: string; id: string }[] = [];
  board.on('message', (_topic, body) => received.push(JSON.parse(body.toString())));

  try {
    await board.subscribeAsync(`dev/${imei}/down`, { qos: 1 });
    await send({ t: 'hello', v: 1, journal, model: 'test', fw: '1' });
    await send({ t: 'status', journal, state: 'ready', out: 0, cash: 0 });
    const placed = await eventually(() => customer.orderCoins(code, 10), PATIENT);
    await stack.sandbox.pay(placed.payParams.package);

    await eventually(() =>
      expect(received[0]).toEqual({ t: 'dispense', id: expect.any(String), n: 10, journal }),
    );
    const { id } = received[0];
    for (const repeat of [1, 2, 3]) {
      await send({ t: 'receipt', id, imei, code: 'ok', n: 10, ts: 0 });
      await eventually(() => expect(received.filter(({ t }) => t === 'ack')).toHaveLength(repeat));
    }

    const order = await stack.settled(placed.orderNo);
    expect(order.earnings?.map(({ amountFen }) => amountFen)).toEqual([300, 100, 50, 550]);
  } finally {
    await board.endAsync();
  }
});

it('refuses a second start in the same home, and leaves the first running', async () => {
  const second = await npmRun('start', [], { SCANVEND_HOME: stack.home });

  expect(second).toMatchObject({ exitCode: 1, all: expect.stringContaining('already running') });
  expect(stack.currentPids()).toEqual(stack.pids);
});

it('restarts every child that is killed, keeps the pids current, and sells again', async () => {
  // All are frozen first, since a printer exits by itself as soon as its D-Bus is gone.
  for (const signal of ['SIGSTOP', 'SIGKILL']) {
    for (const pid of Object.values(stack.pids)) process.kill(pid, signal);
  }

  await eventually(() => {
    const pids = stack.currentPids();
    expect(Object.keys(pids).sort()).toEqual(Object.keys(stack.pids).sort());
    expect(Object.keys(pids).filter((name) => pids[name] === stack.pids[name])).toEqual([]);
    for (const name of Object.keys(pids)) expect(stack.output()).toContain(`${name} is back.`);
  }, PATIENT);
  expect(await buyCoins()).toMatchObject({ fulfilment: 'delivered' });

  const document = await customer.upload({
    name: 'a.pdf',
    content: new Blob([await makePdf({ pages: 2 })]),
  });
  const placed = await eventually(
    () => customer.orderPrint(stack.printers[0].code, document.id),
    PATIENT,
  );
  await stack.sandbox.pay(placed.payParams.package);
  await stack.settled(placed.orderNo);
  expect(await stack.printouts(0)).toEqual([2]);
});

it.each(['SIGINT', 'SIGTERM'] as const)(
  'leaves no process on %s, and starts again with all its data although its port is taken',
  async (signal) => {
    const before = stack;
    const order = await buyCoins();
    const unpaid = await customer.orderCoins(before.boards[0].code, 1);
    const processes = descendantsOf(before.npmPid);
    expect(processes.length).toBeGreaterThan(Object.keys(before.pids).length);

    expect(await before.stop(signal)).toMatchObject({ all: expect.stringContaining('Stopped.') });
    expect(stillRunning(processes)).toEqual([]);
    expect(existsSync(join(before.home, 'stack.json'))).toBe(false);

    const leave = await squatPort(Number(new URL(before.gatewayUrl).port));
    stack = await startStack({ home: before.home }).finally(leave);
    customer = await stack.logIn('first');

    expect(stack.gatewayUrl).not.toBe(before.gatewayUrl);
    expect(stack).toMatchObject({
      adminToken: before.adminToken,
      printers: before.printers,
      boards: before.boards,
    });
    expect(stack.spareBoards).toEqual([before.spareBoards[0]]);
    expect(await stack.staffOrder(order.orderNo)).toEqual(order);
    await stack.sandbox.pay(unpaid.payParams.package);
    expect(await stack.settled(unpaid.orderNo)).toMatchObject({ delivered: 1 });
  },
);

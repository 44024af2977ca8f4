import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { PrinterDriver } from '#libs/contracts';
import { afterThisTest } from '#test/after-this-test';
import { eventually } from '#test/eventually';
import { startTestPrinter } from '#test/printer';
import { openBench } from './bench.js';

it.concurrent(
  'come from an agent with no printers: at once, on a new link, and at intervals',
  async () => {
    const { centre, start, stop } = openBench({});
    await start();
    await eventually(() => expect(centre.heartbeats).toEqual([{ queues: [], openAttemptIds: [] }]));

    centre.changeLink();
    await eventually(() => expect(centre.heartbeats).toHaveLength(2));

    await stop();
    await start({ HEARTBEAT_MS: '50' });
    await eventually(() => expect(centre.heartbeats.length).toBeGreaterThan(4));
    await stop();
  },
);

it.concurrent("carry one printer's news while another has yet to answer", async () => {
  const printer = await startTestPrinter();
  afterThisTest(printer.stop);
  const mute = createServer((socket) => socket.resume());
  await once(mute.listen(0, '127.0.0.1'), 'listening');
  const sockets = [];
  mute.on('connection', (socket) => sockets.push(socket));
  const { centre, start } = openBench({
    mute: `ipp://127.0.0.1:${(mute.address() as AddressInfo).port}/`,
    front: printer.uri,
  });
  await start();
  afterThisTest(() => {
    mute.close();
    for (const socket of sockets) socket.destroy();
  });

  expect(await centre.hears('ready')).toEqual({
    queueName: 'front',
    driver: PrinterDriver.IPP,
    condition: expect.anything(),
    capabilities: { papers: ['A3', 'A4'], colour: true, duplex: true },
    supplies: expect.arrayContaining([{ name: 'Black Ink', percent: 75 }]),
  });
  expect(centre.heartbeats[0].queues[0].detail).toBe('It has not answered yet');

  await printer.pause();
  expect(await centre.hears('offline')).toMatchObject({ capabilities: undefined, supplies: [] });
});

it.concurrent('tell at once that an attempt is closed', async () => {
  const printer = await startTestPrinter();
  afterThisTest(printer.stop);
  const { centre, start, plantEntry } = openBench(printer.uri);
  const { attemptId } = plantEntry({ impressions: 1 });
  centre.onReport = () => Promise.reject(new Error('The grant has not run out'));
  await start();
  await centre.hears('ready');
  expect(centre.heartbeats.at(-1).openAttemptIds).toEqual([attemptId]);

  centre.onReport = () => {};

  await eventually(() => expect(centre.heartbeats.at(-1).openAttemptIds).toEqual([]));
});

it.concurrent('log once that the agent is too old, and once that it no longer is', async () => {
  const { centre, log, start } = openBench({});
  const [warn, info] = [jest.spyOn(log, 'warn'), jest.spyOn(log, 'info')];
  centre.requiredVersion = '9.0.0';
  await start({ HEARTBEAT_MS: '50' });
  await eventually(() => expect(centre.heartbeats.length).toBeGreaterThan(2));
  expect(warn.mock.calls).toEqual([
    [expect.objectContaining({ required: '9.0.0' }), expect.stringContaining('upgraded to 9.0.0')],
  ]);

  centre.requiredVersion = undefined;

  const again = expect.stringContaining('may take jobs again');
  await eventually(() => expect(info).toHaveBeenCalledWith(expect.anything(), again));
});

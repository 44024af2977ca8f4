import { once } from 'node:events';
import type { Socket } from 'node:net';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { TestBed } from '#test/service';
import { completed, consumer, effects, OrderCompleted } from '../../libs/messaging/test/fixture.js';
import { forwardPort } from '../journeys/forward-port.js';

let bed: TestBed;
beforeAll(async () => (bed = await TestBed.create()));
afterAll(() => bed.close());

it('outlasts a database that goes away, and spends no attempt of an event on it', async () => {
  const service = consumer();
  const url = new URL((await bed.environmentOf(service)).DATABASE_URL!);
  const [serverPort, port] = [Number(url.port), await freePort()];
  url.port = String(port);
  const sockets: Socket[] = [];
  const line = (await forwardPort(port, serverPort)).on('connection', (s) => sockets.push(s));
  const settings = { DATABASE_URL: url.href, EVENT_MAX_ATTEMPTS: '1' };
  const { database, stop } = await bed.start(service, settings);

  line.close();
  for (const socket of sockets) socket.destroy();
  await bed.send(OrderCompleted, completed('A'));
  const { consumers } = await bed.link.connection.jetstreamManager();
  await eventually(async () =>
    expect(await consumers.list('EVENTS').next()).toMatchObject([{ num_redelivered: 1 }]),
  );
  await once(line.listen(port, '127.0.0.1'), 'listening');

  await eventually(async () => expect(await effects(database)).toEqual(['A']));
  expect(await database.query('SELECT FROM dead_letter')).toEqual([]);
  await stop();
  line.close();
});

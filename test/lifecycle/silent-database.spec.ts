import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { createLog, isDatabaseOutage, openDataSource } from '#libs/runtime';
import { createDatabase } from '#test/postgres';

it('gives up a connection whose server has vanished without a word, and makes another', async () => {
  const database = await createDatabase();
  const url = new URL(database.url);
  const port = Number(url.port);
  const lines: Socket[] = [];
  const proxy = createServer((client) => {
    const server = connect(port, '127.0.0.1');
    client.pipe(server).pipe(client);
    for (const socket of [client, server]) lines.push(socket.on('error', () => {}));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  url.port = String((proxy.address() as AddressInfo).port);
  const settings = { databaseUrl: url.href, databasePoolSize: 2 };
  const schema = { entities: [], migrations: [] };
  const dataSource = await openDataSource(settings, schema, createLog('test', 'silent'), 2_000);

  try {
    const failure = await dataSource
      .transaction((manager) => {
        for (const socket of lines) socket.unpipe();
        return manager.query('SELECT 1');
      })
      .catch((error) => error);

    expect(isDatabaseOutage(failure)).toBe(true);
    expect(await dataSource.query('SELECT 1 AS one')).toEqual([{ one: 1 }]);
  } finally {
    await dataSource.destroy();
    for (const socket of lines) socket.destroy();
    proxy.close();
    await database.drop();
  }
});

import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { createDatabase } from '#test/postgres';
import { withClient } from '../src/servers/postgres-roles.js';
import { startPostgres } from '../src/servers/postgres.js';
import { awkwardDir, openSupervisor } from './fixtures.js';

const query = (url: string, sql: string) =>
  withClient(url, async (client) => (await client.query(sql)).rows);

describe('the private PostgreSQL', () => {
  const dir = awkwardDir();

  async function start() {
    const supervisor = await openSupervisor(dir);
    const postgres = await startPostgres(supervisor, { dir, port: await freePort() });
    return { supervisor, postgres };
  }

  it('listens on loopback only, and asks for a password that only its owner can read', async () => {
    const { postgres } = await start();
    const wrong = Object.assign(new URL(postgres.adminUrl), { password: 'wrong' });

    await expect(query(wrong.href, 'SELECT 1')).rejects.toThrow(/password authentication/);
    expect(statSync(join(dir, 'password')).mode & 0o777).toBe(0o600);
    expect(
      await query(
        postgres.adminUrl,
        `SELECT current_setting('listen_addresses') AS tcp,
                current_setting('unix_socket_directories') AS sockets`,
      ),
    ).toEqual([{ tcp: '127.0.0.1', sockets: '' }]);
  });

  it("gives each service a schema of its own and no way into another's", async () => {
    const { postgres } = await start();
    const [order, again, dispatch] = await Promise.all([
      postgres.provisionService('order'),
      postgres.provisionService('order'),
      postgres.provisionService('print-dispatch'),
    ]);
    await query(order, 'CREATE TABLE orders (id int)');

    expect(again).toBe(order);
    expect(await query(dispatch, 'SELECT current_user, current_schema')).toEqual([
      { current_user: 'scanvend_print_dispatch', current_schema: 'scanvend_print_dispatch' },
    ]);
    await expect(query(dispatch, 'TABLE scanvend_order.orders')).rejects.toThrow(/denied/);
    await expect(postgres.provisionService('a"b')).rejects.toThrow(/not a service's name/);
  });

  it('comes back with its data after the postmaster is killed in mid-query', async () => {
    const { supervisor, postgres } = await start();
    const url = await postgres.provisionService('payment');
    await query(url, `CREATE TABLE notes AS SELECT '已付' AS note`);
    const busy = query(url, 'DO $$ BEGIN FOR i IN 1..2000000000 LOOP END LOOP; END $$').catch(
      String,
    );
    await eventually(async () =>
      expect(await query(url, `SELECT FROM pg_stat_activity WHERE query LIKE 'DO%'`)).toHaveLength(
        1,
      ),
    );

    const killed = supervisor.pids().postgres!;
    process.kill(killed, 'SIGKILL');

    await eventually(async () =>
      expect(await query(url, 'TABLE notes')).toEqual([{ note: '已付' }]),
    );
    expect(supervisor.pids().postgres).not.toBe(killed);
    expect(await busy).toMatch(/Error/);
  });

  it('keeps its data on another port, even if a crash left a damaged lock file', async () => {
    const first = await start();
    await query(await first.postgres.provisionService('admin'), 'CREATE TABLE kept AS SELECT 7 n');
    await first.supervisor.stop();
    writeFileSync(join(dir, 'cluster/data/postmaster.pid'), '');

    const { postgres } = await start();
    expect(await query(await postgres.provisionService('admin'), 'TABLE kept')).toEqual([{ n: 7 }]);
  });
});

describe('databases for tests', () => {
  it('are separate, and can be made at the same moment', async () => {
    const [a, b] = await Promise.all([createDatabase('catalog'), createDatabase('catalog')]);
    await query(a.url, 'CREATE TABLE only_here (id int)');

    await expect(query(b.url, 'TABLE only_here')).rejects.toThrow(/does not exist/);
    await Promise.all([a.drop(), b.drop()]);
    await expect(query(a.url, 'SELECT 1')).rejects.toThrow(/does not exist/);
  });
});

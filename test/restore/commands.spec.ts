import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { STATEFUL_SERVICES } from '#libs/contracts';
import { freePort } from '#test/ports';
import { tempDir } from '#test/temp';
import { ADMIN_VARIABLE, variableOf } from '../../cli/src/deploy/database-urls.js';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { startPostgres } from '../../cli/src/servers/postgres.js';
import { roleOf, urlOfDatabase, withClient } from '../../cli/src/servers/postgres-roles.js';
import { commandWith, select } from './database.js';

// On a server like a cloud's, whose administrator is no superuser.

jest.setTimeout(180_000);

const dir = tempDir('backup');
const file = join(dir, 'backup.dump');
let supervisor: Supervisor;
let superuserUrl: string;
let scanvend: ReturnType<typeof commandWith>;

function urlOf(username: string) {
  const login = { username, password: encodeURIComponent('p@ss/w#rd %') };
  return Object.assign(new URL(urlOfDatabase(superuserUrl, 'shop')), login).href;
}

const run = (statement: string) => withClient(superuserUrl, (client) => client.query(statement));
const restores = () => select(urlOf(roleOf('order')), 'SELECT count(*)::int FROM restore');

beforeAll(async () => {
  supervisor = await Supervisor.open(tempDir('managed'));
  const options = { dir: tempDir('postgres'), port: await freePort(), durable: false };
  superuserUrl = (await startPostgres(supervisor, options)).adminUrl;
  await run(`CREATE ROLE keeper LOGIN CREATEROLE CREATEDB PASSWORD 'p@ss/w#rd %'`);
  await run('CREATE DATABASE shop OWNER keeper');
  scanvend = commandWith({
    [ADMIN_VARIABLE]: urlOf('keeper'),
    ...Object.fromEntries(STATEFUL_SERVICES.map((one) => [variableOf(one), urlOf(roleOf(one))])),
  });
});
afterAll(() => supervisor?.stop());

it("leaves no file when the database is not ScanVend's", async () => {
  expect(await scanvend('backup', file)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/No backup was made.*scanvend_/),
  });
  expect(readdirSync(dir)).toEqual([]);
});

it('restores to a server that has neither the database nor the roles', async () => {
  expect(await scanvend('migrate')).toMatchObject({ exitCode: 0 });
  expect(await scanvend('backup', file)).toMatchObject({ exitCode: 0 });
  await run('DROP DATABASE shop');
  await run(`DROP ROLE ${STATEFUL_SERVICES.map(roleOf).join()}`);

  expect(await scanvend('restore', file)).toMatchObject({ exitCode: 0, stderr: '' });

  expect(await restores()).toEqual([1]);
  await expect(select(urlOf(roleOf('admin')), 'TABLE scanvend_order.orders')).rejects.toThrow(
    'permission denied',
  );
});

it('fences a database that was put back by other means', async () => {
  expect((await scanvend('restore', '--in-place')).stdout).toContain('Orders sent to review: 0.');
  expect(await restores()).toEqual([2]);
});

it('names what is wrong with the arguments or the file, and changes nothing', async () => {
  const [text, part] = [join(dir, 'notes.txt'), join(dir, 'part.dump')];
  writeFileSync(text, 'Not a backup.\n'.repeat(100));
  const onlyOrders = ['--format=custom', `--schema=${roleOf('order')}`, `--file=${part}`];
  await execa('pg_dump', [...onlyOrders, urlOf('keeper')]);

  for (const [args, cause] of [
    [[file, '--in-place'], 'either a file or --in-place'],
    [[join(dir, 'absent')], 'No such file'],
    [[text], 'not appear to be a valid archive'],
    [[part], 'not a whole backup'],
  ]) {
    const refusal = { exitCode: 1, stderr: expect.stringContaining(cause) };
    expect(await scanvend('restore', ...args)).toMatchObject(refusal);
  }
  expect(await restores()).toEqual([2]);
});

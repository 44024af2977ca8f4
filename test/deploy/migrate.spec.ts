import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { execa } from 'execa';
import { STATEFUL_SERVICES } from '#libs/contracts';
import { built } from '#test/built';
import { freePort } from '#test/ports';
import { tempDir } from '#test/temp';
import { migrate } from '../../cli/src/deploy/migrate.js';
import { writeSecrets } from '../../cli/src/deploy/write-secrets.js';
import { Supervisor } from '../../cli/src/processes/supervisor.js';
import { withClient } from '../../cli/src/servers/postgres-roles.js';
import { startPostgres } from '../../cli/src/servers/postgres.js';

// Roles belong to a whole server, so changing their passwords takes one of its own.
let supervisor: Supervisor;
let superuserUrl: string;
let env: Record<string, string>;

const query = (url: string | undefined, sql: string) =>
  withClient(url!, async (client) => (await client.query(sql)).rows as unknown[]);

async function run(changes: Record<string, string> = {}, waitSeconds = 20) {
  const lines: string[] = [];
  await migrate({ ...env, ...changes }, { rolesOnly: false, waitSeconds }, (line) =>
    lines.push(line),
  );
  return lines;
}

const adminUrlWith = (parts: Partial<URL>) => ({
  DATABASE_ADMIN_URL: Object.assign(new URL(env.DATABASE_ADMIN_URL!), parts).href,
});

beforeAll(async () => {
  const dir = tempDir('migrate');
  supervisor = await Supervisor.open(dir);
  const postgres = await startPostgres(supervisor, {
    dir: join(dir, 'postgres'),
    port: await freePort(),
    durable: false,
  });
  superuserUrl = postgres.adminUrl;

  // What a managed PostgreSQL gives.
  await query(superuserUrl, `CREATE ROLE boss LOGIN CREATEROLE PASSWORD 'a/b$c'`);
  await query(superuserUrl, `CREATE ROLE clerk LOGIN PASSWORD 'a/b$c'`);
  await query(superuserUrl, 'CREATE DATABASE sales OWNER boss');
  const secrets = join(dir, 'secrets');
  await writeSecrets(secrets, {
    databaseUrl: `postgres://boss:a%2Fb$c@${new URL(superuserUrl).host}/sales`,
  });
  env = parseEnv(readFileSync(join(secrets, 'migrate.env'), 'utf8')) as typeof env;
});

afterAll(() => supervisor.stop());

test('an administrator without CREATEROLE is told so, and leaves no role behind', async () => {
  await expect(run(adminUrlWith({ username: 'clerk' }))).rejects.toThrow(
    /must own the database and have CREATEROLE/,
  );
  expect(
    await query(superuserUrl, `SELECT FROM pg_roles WHERE rolname = 'scanvend_order'`),
  ).toEqual([]);
});

test('two runs at once apply each migration once, without a superuser', async () => {
  const lines = (await Promise.all([run(), run()])).flat();
  for (const service of STATEFUL_SERVICES) {
    expect(lines.filter((line) => line.startsWith(`${service}: `)).sort()).toEqual([
      expect.stringContaining(`${service}: applied `),
      `${service}: up to date`,
    ]);
  }
});

test('the command can be repeated', async () => {
  const main = built(join(import.meta.dirname, '../../cli/src/main.ts'));
  const { stdout } = await execa(process.execPath, [main, 'migrate'], { env });
  expect(stdout.split('\n').slice(1)).toEqual(
    STATEFUL_SERVICES.map((name) => `${name}: up to date`),
  );
});

test('a role reaches its own schema and no other', async () => {
  const asOrder = (sql: string) => query(env.DATABASE_URL_ORDER, sql);
  expect(await asOrder('SELECT FROM outbox')).toEqual([]);
  await expect(asOrder('SELECT FROM scanvend_payment.outbox')).rejects.toThrow(/permission denied/);
  await expect(asOrder('CREATE TABLE public.loose ()')).rejects.toThrow(/permission denied/);
  await expect(asOrder('SET ROLE scanvend_payment')).rejects.toThrow(/permission denied/);
});

test("it stops at a role that has been let into another's schema", async () => {
  await query(env.DATABASE_URL_PAYMENT, 'GRANT USAGE ON SCHEMA scanvend_payment TO scanvend_order');
  await expect(run()).rejects.toThrow('scanvend_order has rights in the schema scanvend_payment');
  await query(
    env.DATABASE_URL_PAYMENT,
    'REVOKE USAGE ON SCHEMA scanvend_payment FROM scanvend_order',
  );
});

test('a new password replaces the old one', async () => {
  const changed = Object.assign(new URL(env.DATABASE_URL_ORDER!), { password: "it's new" }).href;
  await run({ DATABASE_URL_ORDER: changed });
  expect(await query(changed, 'SELECT FROM outbox')).toEqual([]);
  await expect(query(env.DATABASE_URL_ORDER, 'SELECT')).rejects.toThrow(/password authentication/);
});

test('a wrong setting is named', async () => {
  await expect(run({ DATABASE_URL_ORDER: '' })).rejects.toThrow(
    /^DATABASE_URL_ORDER must look like/,
  );
  await expect(run({ DATABASE_URL_ORDER: env.DATABASE_URL_ADMIN! })).rejects.toThrow(
    'DATABASE_URL_ORDER must log in as scanvend_order.',
  );
  await expect(run(adminUrlWith({ pathname: '/other' }))).rejects.toThrow(/same database/);
  await expect(run(adminUrlWith({ password: 'wrong' }))).rejects.toThrow(
    /refused DATABASE_ADMIN_URL/,
  );
  await expect(run(adminUrlWith({ port: String(await freePort()) }), 1)).rejects.toThrow(
    /did not answer within 1 s/,
  );
});

test('it waits for PostgreSQL', async () => {
  await supervisor.stopChild('postgres');
  const lines: string[] = [];
  let restarting;
  await migrate(env, { rolesOnly: true, waitSeconds: 50 }, (line) => {
    lines.push(line);
    restarting ??= supervisor.restartChild('postgres');
  });
  await restarting;
  expect(lines).toEqual([
    'Waiting up to 50 s for PostgreSQL.',
    expect.stringMatching(/has its role/),
  ]);
});

import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { execa } from 'execa';
import { CENTRAL_SERVICES } from '#libs/contracts';
import { built } from '#test/built';
import { tempDir } from '#test/temp';
import { writeSecrets } from '../../cli/src/deploy/write-secrets.js';

let dir: string;
const path = (file: string) => join(dir, file);
const env = (name: string) =>
  parseEnv(readFileSync(path(`${name}.env`), 'utf8')) as Record<string, string>;
const modeOf = (file: string) => (statSync(path(file)).mode & 0o777).toString(8);
const snapshot = () =>
  Object.fromEntries(
    readdirSync(dir, { recursive: true, encoding: 'utf8' })
      .filter((file) => file !== 'keys')
      .map((file) => [file, readFileSync(path(file), 'utf8')]),
  );

const original = join(tempDir('secrets'), 'deploy', 'secrets');
beforeAll(() => writeSecrets(original));
beforeEach(() => {
  dir = join(tempDir('secrets'), 'copy');
  cpSync(original, dir, { recursive: true });
});

test('the command writes a set that shares no secret with another, and prints nothing', async () => {
  const first = snapshot();
  dir = tempDir('other secrets');
  const main = built(join(import.meta.dirname, '../../cli/src/main.ts'));
  const { all } = await execa(process.execPath, [main, 'secrets', dir], { all: true });

  expect(all).toBe('');
  expect(Object.keys(snapshot())).toEqual(
    expect.arrayContaining(CENTRAL_SERVICES.flatMap((name) => [`${name}.env`, `${name}.creds`])),
  );
  const secretsIn = (files: object) =>
    Object.values(files)
      .join('\n')
      .match(/[\da-f]{48,}|S[A-Z2-7]{57}/g)!;
  const firstSecrets = new Set(secretsIn(first));
  expect(secretsIn(snapshot()).filter((secret) => firstSecrets.has(secret))).toEqual([]);
});

test('a service gets only its own database password and key', () => {
  const values = CENTRAL_SERVICES.flatMap((service) => Object.values(env(service)));
  const repeated = values.filter((value, index) => values.indexOf(value) !== index);
  expect(repeated).toEqual([env('mqtt-bridge').BRIDGE_KEY]);
  expect(values.join()).not.toContain(env('postgres').POSTGRES_PASSWORD);
});

test('other users can read a mounted file only through its mount', async () => {
  dir = original;
  expect(
    ['.', 'order.env', 'migrate.env', 'keys/operator.seed', 'order.creds'].map(modeOf),
  ).toEqual(['700', '600', '600', '600', '644']);

  dir = tempDir('shared');
  writeFileSync(path('kustomization.yaml'), '');
  chmodSync(dir, 0o755);
  await writeSecrets(dir);
  expect(['.', 'order.creds', 'keys'].map(modeOf)).toEqual(['755', '600', '700']);
});

test('a later run changes nothing', async () => {
  const before = snapshot();
  jest.useFakeTimers({ now: Date.now() + 86_400_000 });
  await writeSecrets(dir);
  jest.useRealTimers();
  expect(snapshot()).toEqual(before);
});

test("it signs outdated permissions anew, fills gaps and keeps the owner's lines", async () => {
  const before = snapshot();
  writeFileSync(path('order.creds'), before['catalog.creds']!);
  writeFileSync(path('device-command.env'), '# Ours\nLOG_LEVEL=debug\n');
  await writeSecrets(dir);

  expect(snapshot()['order.creds']).toContain(before['keys/order-user.seed']);
  expect(snapshot()['device-command.env']).toMatch(/^# Ours\nLOG_LEVEL=debug\n/);
  expect(env('device-command')).toMatchObject({
    BRIDGE_KEY: env('mqtt-bridge').BRIDGE_KEY,
    DATABASE_URL: env('migrate').DATABASE_URL_DEVICE_COMMAND,
  });
});

test('--database-url moves every service, and keeps its password', async () => {
  const { password } = new URL(env('order').DATABASE_URL!);
  await writeSecrets(dir, {
    databaseUrl: 'postgres://boss:a$b@db.example:6543/sales?sslmode=verify-full',
  });

  const place = 'db.example:6543/sales?sslmode=verify-full';
  expect(env('migrate').DATABASE_ADMIN_URL).toBe(`postgres://boss:a%24b@${place}`);
  expect(env('order').DATABASE_URL).toBe(`postgres://scanvend_order:${password}@${place}`);
});

test.each<[string, () => void, RegExp]>([
  ['a lost key', () => rmSync(path('keys/centre-account.seed')), /centre-account.seed is missing/],
  [
    'a broken key',
    () => writeFileSync(path('keys/operator.seed'), 'x'),
    /operator.seed does not hold/,
  ],
  [
    'two bridge keys',
    () => writeFileSync(path('mqtt-bridge.env'), 'BRIDGE_KEY=other\n'),
    /BRIDGE_KEY in device-command.env and BRIDGE_KEY in mqtt-bridge.env must be the same/,
  ],
])('%s stops it before it writes anything', async (_name, spoil, message) => {
  rmSync(path('order.creds'));
  spoil();
  const before = snapshot();
  await expect(writeSecrets(dir)).rejects.toThrow(message);
  expect(snapshot()).toEqual(before);
});

test('it refuses to run twice at once', async () => {
  mkdirSync(path('.unfinished'));
  await expect(writeSecrets(dir)).rejects.toThrow(/Another run is writing/);
});

test.each([
  'postgres://boss:hunter#2@db/x',
  'mysql://boss:hunter2@db/x',
  'postgres://boss:hunter2@db',
])('it refuses %s without repeating it', async (url) => {
  const error = await writeSecrets(path('new'), { databaseUrl: url }).catch(
    (thrown: Error) => thrown,
  );
  expect(error?.message).toMatch(/^--database-url must look like/);
  expect(error?.message).not.toContain('hunter');
  expect(existsSync(path('new'))).toBe(false);
});

test('an upgrade keeps the secrets, and makes no new set where they are missing', async () => {
  const before = snapshot();
  await writeSecrets(dir, { existing: true });
  expect(snapshot()).toEqual(before);

  const absent = join(dir, 'absent');
  await expect(writeSecrets(absent, { existing: true })).rejects.toThrow('has no secrets');
  expect(existsSync(absent)).toBe(false);
});

import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'minio';
import { type Environment, loadSettings } from '#libs/runtime';
import { prepareSeaweedfs, type TestS3 } from '#test/seaweedfs';
import { tempDir } from '#test/temp';
import { DocumentSettings } from '../src/config.js';
import { FileStore, StoreUnavailable } from '../src/files/file-store.js';
import { documentPrefix, type Key } from '../src/files/keys.js';
import { S3Store } from '../src/files/s3-store.js';
import { Shop } from './shop.js';

export const ORIGIN = 'https://mini-program.example';
export const bytes = Buffer.from('0123456789');

export const shop = new Shop();
export const dir = tempDir('local');
export let weed: TestS3;
export let client: Client;

beforeAll(async () => {
  [weed] = await Promise.all([prepareSeaweedfs(), shop.open()]);
  const place = { endPoint: '127.0.0.1', port: weed.port, useSSL: false, region: 'us-east-1' };
  client = new Client({ ...place, ...weed.admin });
});
afterAll(() => Promise.all([shop.bed.close(), weed.stop()]));

export const s3Environment = (): Environment => ({
  FILE_STORE: 's3',
  FILES_DIR: undefined,
  PUBLIC_URL: undefined,
  S3_ENDPOINT: `http://127.0.0.1:${weed.port}`,
  S3_BUCKET: 'files',
  S3_ACCESS_KEY: weed.admin.accessKey,
  S3_SECRET_KEY: weed.admin.secretKey,
});

export const settingsOf = async (overrides: Environment) =>
  loadSettings(DocumentSettings, await shop.environment(overrides));
export const s3With = async (overrides: Environment) =>
  new S3Store(await settingsOf({ ...s3Environment(), ...overrides }));

export const newPath = () => join(dir, randomUUID());
export const newKey = (name = 'file.pdf'): Key => `${documentPrefix(randomUUID())}${name}`;
export const bodyOf = async (response: Response) => Buffer.from(await response.arrayBuffer());

export function local(content: Buffer) {
  const path = newPath();
  writeFileSync(path, content);
  return path;
}

export async function read(store: FileStore, key: Key) {
  const path = newPath();
  return (await store.fetch(key, path)) ? readFileSync(path) : undefined;
}

export async function expectUnavailable(store: FileStore, cause: RegExp) {
  const key = newKey();
  const calls = [
    () => store.has(key),
    () => store.fetch(key, newPath()),
    () => store.copy(key, newKey()),
    () => store.removeUnder(documentPrefix(randomUUID())),
  ];
  for (const call of calls) {
    const error = await call().catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(StoreUnavailable);
    expect(String(error)).toMatch(cause);
  }
}

export async function expectRefused(response: Response) {
  expect([400, 403, 413]).toContain(response.status);
  expect(await response.text()).not.toContain(bytes.toString());
}

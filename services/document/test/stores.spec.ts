import { randomBytes, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'minio';
import { Documents, PreviewSize } from '#libs/contracts';
import { CallFailed } from '#libs/messaging';
import { sha256Hex } from '#libs/runtime';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { FileStore } from '../src/files/file-store.js';
import { FolderStore } from '../src/files/folder-store.js';
import { documentPrefix, type Key, uploadKey } from '../src/files/keys.js';
import { S3Store } from '../src/files/s3-store.js';
import { UrlSigner } from '../src/files/url-signer.js';
import { pdfOf } from './fixtures.js';
import { post } from './shop.js';
import {
  bodyOf,
  bytes,
  client,
  dir,
  expectRefused,
  expectUnavailable,
  local,
  newKey,
  newPath,
  ORIGIN,
  read,
  s3Environment,
  s3With,
  settingsOf,
  shop,
  weed,
} from './store-bed.js';

it('starts while S3 is away, says to try again, and makes its bucket when S3 comes', async () => {
  const replica = await shop.start(s3Environment());
  const customer = shop.customer();
  await expect(customer.tryStart(10)).rejects.toThrow(CallFailed);
  await expectUnavailable(replica.app.get(FileStore), /ECONNREFUSED/);
  expect((await fetch(`${replica.url}/files`, { method: 'POST' })).status).toBe(404);

  await weed.start();
  const upload = await customer.start(10);
  expect(await client.bucketExists('files')).toBe(true);
  await eventually(async () => expect((await post(upload, bytes)).status).toBe(204));
  await shop.stop();
});

describe.each(['folder', 's3'])('the %s store', (kind) => {
  let store: FileStore;
  /** Signs for the same files, with URLs that expire at once. */
  let hasty: FileStore;

  beforeAll(async () => {
    if (kind === 's3') await weed.start();
    const environment = kind === 's3' ? s3Environment() : {};
    const replica = await shop.start(environment);
    store = replica.app.get(FileStore);
    const brief = { UPLOAD_URL_TTL_MS: '1', DOWNLOAD_URL_TTL_MS: '1', PUBLIC_URL: replica.url };
    const settings = await settingsOf({ ...environment, ...brief });
    hasty =
      kind === 's3' ? new S3Store(settings) : new FolderStore(new UrlSigner(settings), settings);
  });
  afterAll(() => shop.stop());

  const signed = async (maxBytes = 10, signer = store) => {
    const key = uploadKey(randomUUID());
    return { key, ...(await signer.signUpload(key, maxBytes)) };
  };
  const stored = async (key = newKey()) => {
    await store.put(local(bytes), key);
    return key;
  };

  it.each([1, 10])('takes %d of the 10 bytes that were signed for', async (size) => {
    const upload = await signed();
    expect((await post(upload, bytes.subarray(0, size))).status).toBe(204);
    expect(await read(store, upload.key)).toEqual(bytes.subarray(0, size));
  });

  it.each([0, 11])('refuses %d bytes, and stores nothing', async (size) => {
    const upload = await signed();
    await expectRefused(await post(upload, randomBytes(size)));
    expect(await store.has(upload.key)).toBe(false);
  });

  it('refuses an upload to another key', async () => {
    const [upload, key] = [await signed(), await stored()];
    const forged = { ...upload, fields: { ...upload.fields, key } };
    await expectRefused(await post(forged, Buffer.from('swapped')));
    expect(await read(store, key)).toEqual(bytes);
    expect(await store.has(upload.key)).toBe(false);
  });

  it('refuses an upload that has expired', async () => {
    const upload = await signed(10, hasty);
    const signedAt = Date.now();
    await eventually(() => expect(Date.now()).toBeGreaterThan(signedAt + 1));
    await expectRefused(await post(upload, bytes));
    expect(await store.has(upload.key)).toBe(false);
  });

  it('keeps a copy as it was when the upload is swapped or removed', async () => {
    const [upload, copy] = [await signed(), newKey('original')];
    await post(upload, bytes);
    expect(await store.copy(upload.key, copy)).toBe(true);

    expect((await post(upload, Buffer.from('swapped'))).status).toBe(204);
    expect(await read(store, upload.key)).toEqual(Buffer.from('swapped'));
    await store.remove(upload.key);
    expect(await store.has(upload.key)).toBe(false);
    expect(await read(store, copy)).toEqual(bytes);
  });

  it('says that there is no such file, and makes none', async () => {
    const [missing, target] = [newKey(), newKey()];
    expect(await store.has(missing)).toBe(false);
    expect(await store.fetch(missing, newPath())).toBe(false);
    expect(await store.copy(missing, target)).toBe(false);
    expect(await store.has(target)).toBe(false);
    await store.remove(missing);
    await store.removeUnder(documentPrefix(randomUUID()));
  });

  it('does not take a missing local path for a missing file', async () => {
    const key = await stored();
    await expect(store.fetch(key, join(newPath(), 'file'))).rejects.toThrow(/ENOENT/);
    await expect(store.put(newPath(), key)).rejects.toThrow(/ENOENT/);
    await expect(store.put(dir, key)).rejects.toThrow(/EISDIR|ENOTSUP/);
    expect(await read(store, key)).toEqual(bytes);
  });

  it('shares nothing with the local files that it took or gave', async () => {
    const [key, given, taken] = [newKey(), local(bytes), newPath()];
    await store.put(given, key);
    await store.fetch(key, taken);
    for (const path of [given, taken]) writeFileSync(path, 'changed');
    expect(await read(store, key)).toEqual(bytes);
  });

  it.each([
    ['file.pdf', 'application/pdf'],
    ['small-1.jpg', 'image/jpeg'],
  ])('serves %s as %s, not to be cached', async (name, type) => {
    const response = await fetch(await store.signDownload(await stored(newKey(name))));
    expect(await bodyOf(response)).toEqual(bytes);
    expect(response.headers.get('content-type')).toBe(type);
    expect(response.headers.get('cache-control')).toBe('private, no-store');
  });

  it('refuses a download that is unsigned, signed for another key, or expired', async () => {
    const [key, other] = [await stored(), await stored()];
    const url = await store.signDownload(key);
    await expectRefused(await fetch(url.split('?')[0]));
    await expectRefused(await fetch(url.replace(key, other)));

    const brief = await hasty.signDownload(key);
    await eventually(async () => expect(await (await fetch(brief)).text()).toMatch(/expired/i));
    await expectRefused(await fetch(brief));
  });

  it("answers another origin's page, refusals included", async () => {
    const upload = await signed();
    const asking = { origin: ORIGIN, 'access-control-request-method': 'POST' };
    const preflight = await fetch(upload.url, { method: 'OPTIONS', headers: asking });
    expect(preflight.headers.get('access-control-allow-methods')).toMatch(/POST|\*/);

    const headers = { origin: ORIGIN };
    const responses = [
      preflight,
      await post(upload, bytes, headers),
      await fetch(await store.signDownload(await stored()), { headers }),
      await post(upload, randomBytes(11), headers),
    ];
    expect(responses.map(({ ok }) => ok)).toEqual([true, true, true, false]);
    for (const response of responses) {
      expect([ORIGIN, '*']).toContain(response.headers.get('access-control-allow-origin'));
    }
  });

  it('removes all under a prefix, and nothing beside it', async () => {
    const id = randomUUID();
    const doomed: Key[] = [`documents/${id}/a.pdf`, `documents/${id}/b.jpg`];
    const neighbours: Key[] = [`documents/${id}0/a.pdf`, `print-files/${id}/a.pdf`, uploadKey(id)];
    for (const key of [...doomed, ...neighbours]) await stored(key);

    await store.removeUnder(documentPrefix(id));
    for (const key of doomed) expect(await store.has(key)).toBe(false);
    for (const key of neighbours) expect(await read(store, key)).toEqual(bytes);
  });

  it('removes stray uploads by their age, and no other file', async () => {
    const [upload, other] = [await stored(uploadKey(randomUUID())), await stored()];
    await store.removeStrays(new Date(Date.now() - 600_000));
    expect(await store.has(upload)).toBe(true);
    await store.removeStrays(new Date(Date.now() + 600_000));
    expect([await store.has(upload), await store.has(other)]).toEqual([false, true]);
  });

  it('carries a file of several parts unchanged', async () => {
    const large = randomBytes(17 * 2 ** 20 + 1);
    const [upload, copy, again, path] = [await signed(large.length), newKey(), newKey(), newPath()];
    expect((await post(upload, large)).status).toBe(204);
    await store.copy(upload.key, copy);
    await store.fetch(copy, path);
    await store.put(path, again);

    const response = await fetch(await store.signDownload(again));
    expect(sha256Hex(await bodyOf(response))).toBe(sha256Hex(large));
  });

  it('serves a customer from the upload to the deletion', async () => {
    const customer = shop.customer();
    const priced = await pdfOf(['a', 'b']);
    const upload = await customer.start(100_000);
    expect(await customer.complete(upload.id)).toMatchObject({ code: 'nothing_uploaded' });
    await post(upload, priced);
    await Promise.all([1, 2, 3].map(() => customer.complete(upload.id)));
    expect((await post(upload, await pdfOf(['x', 'y', 'z']))).status).toBe(204);
    await customer.complete(upload.id);
    expect(await customer.outcome(upload.id)).toMatchObject({ pages: 2 });

    const file = await customer.print([upload.id, 2]);
    expect(file).toMatchObject({ impressions: 4, sha256: sha256Hex(file.bytes) });
    const subject = { case: 'fileId', value: file.fileId } as const;
    const { previews } = await shop.bed.bus.demand(
      Documents.preview,
      { customer: customer.identity, subject, firstPage: 1, count: 1, size: PreviewSize.SMALL },
      { timeoutMs: 50_000 },
    );
    expect((await bodyOf(await fetch(previews[0].url))).toString('hex', 0, 2)).toBe('ffd8');

    const storedNames = async () => {
      const objects = () => client.listObjectsV2('files', '', true).toArray();
      const names = kind === 's3' ? (await objects()).map(({ name }) => name) : shop.keys();
      return names.filter((name) => name.includes(upload.id) || name.includes(file.fileId));
    };
    expect(await storedNames()).toHaveLength(5);
    await shop.bed.bus.demand(Documents.deleteFiles, {
      customer: customer.identity,
      subject: { case: 'documentId', value: upload.id },
    });
    expect(await storedNames()).toEqual([]);
    for (const { url } of [file, previews[0]]) expect((await fetch(url)).status).toBe(404);
  });
});

describe('only in S3', () => {
  beforeAll(() => weed.start());

  it('pins the type of an upload', async () => {
    const upload = await (await s3With({})).signUpload(uploadKey(randomUUID()), 10);
    const fields = { ...upload.fields, 'Content-Type': 'text/html' };
    expect([400, 403]).toContain((await post({ ...upload, fields }, bytes)).status);
  });

  it('fails a copy whose source is swapped in the middle', async () => {
    const [store, from, to] = [await s3With({}), uploadKey(randomUUID()), newKey()];
    await store.put(local(bytes), from);
    const before = await client.statObject('files', from);
    await store.put(local(Buffer.from('swapped')), from);

    const stat = jest.spyOn(Client.prototype, 'statObject').mockResolvedValueOnce(before);
    await expect(store.copy(from, to)).rejects.toThrow(/pre-?condition/i);
    stat.mockRestore();
    expect(await store.has(to)).toBe(false);
  });

  it('removes the parts of a file that was never finished', async () => {
    const prefix = documentPrefix(randomUUID());
    const unfinished = () => client.listIncompleteUploads('files', prefix, true).toArray();
    await client.initiateNewMultipartUpload('files', `${prefix}large.pdf`, {});
    expect(await unfinished()).toHaveLength(1);

    await (await s3With({})).removeUnder(prefix);
    expect(await unfinished()).toEqual([]);
  });

  it('signs for the public endpoint without calling it', async () => {
    const origin = `https://localhost:${await freePort()}`;
    const store = await s3With({ S3_PUBLIC_ENDPOINT: origin });
    expect(new URL((await store.signUpload(uploadKey('a'), 1)).url).origin).toBe(origin);
    expect(new URL(await store.signDownload(newKey())).origin).toBe(origin);
  });

  it('names a bucket that it cannot create, or that has gone, and wrong keys', async () => {
    const { accessKey: S3_ACCESS_KEY, secretKey: S3_SECRET_KEY } = weed.user;
    const user = await s3With({ S3_BUCKET: 'absent', S3_ACCESS_KEY, S3_SECRET_KEY });
    await expectUnavailable(user, /absent .* does not exist, and could not be created/);
    await expectUnavailable(await s3With({ S3_SECRET_KEY: 'wrong' }), /credentials/);

    const store = await s3With({ S3_BUCKET: 'gone' });
    await store.has(newKey());
    await client.removeBucket('gone');
    await expectUnavailable(store, /gone .* does not exist/);
  });
});

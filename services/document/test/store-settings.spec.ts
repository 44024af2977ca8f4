import { once } from 'node:events';
import { mkdirSync, renameSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { eventually } from '#test/eventually';
import { freePort } from '#test/ports';
import { FolderStore } from '../src/files/folder-store.js';
import { UrlSigner } from '../src/files/url-signer.js';
import {
  bytes,
  expectUnavailable,
  local,
  newKey,
  newPath,
  s3With,
  settingsOf,
} from './store-bed.js';

it('hangs up on a store that does not answer', async () => {
  const sockets = new Set<Socket>();
  const silent = createServer((socket) => {
    sockets.add(socket.resume().on('close', () => sockets.delete(socket)));
  });
  const port = await freePort();
  await once(silent.listen(port, '127.0.0.1').unref(), 'listening');

  const store = await s3With({ S3_ENDPOINT: `http://127.0.0.1:${port}`, S3_TIME_LIMIT_MS: '30' });
  await expectUnavailable(store, /no answer within 30 ms/);
  await eventually(() => expect(sockets.size).toBe(0));
  silent.close();
});

it('does not take a folder that is not mounted for an empty one', async () => {
  const settings = await settingsOf({ FILES_DIR: join(newPath(), 'new', 'files') });
  const store = new FolderStore(new UrlSigner(settings), settings);
  await store.onModuleInit();
  renameSync(settings.filesDir, newPath());
  mkdirSync(settings.filesDir);

  await expectUnavailable(store, /FILES_DIR/);
  await expect(store.put(local(bytes), newKey())).rejects.toThrow(/ENOENT/);
});

it.each([
  [{ FILE_STORE: 'disk' }, /^FILE_STORE must be one of folder, s3$/],
  [{ FILE_STORE: 'folder' }, /^FILES_DIR must .*; PUBLIC_URL must [^;]*$/],
  [{ S3_ENDPOINT: '', S3_ACCESS_KEY: '' }, /^S3_ENDPOINT must .*; S3_ACCESS_KEY must be set$/],
  [{ S3_ENDPOINT: 'http://localhost/files' }, /^S3_ENDPOINT .* no path$/],
  [{ S3_PUBLIC_ENDPOINT: 'localhost' }, /^S3_PUBLIC_ENDPOINT must/],
  [{ S3_BUCKET: 'My_Files' }, /^S3_BUCKET must/],
  [{ S3_REGION: 'a b', S3_SECRET_KEY: '' }, /^S3_REGION must .*; S3_SECRET_KEY must be set$/],
])('names what is wrong with the settings %j', async (change, message) => {
  await expect(s3With(change)).rejects.toThrow(message);
});

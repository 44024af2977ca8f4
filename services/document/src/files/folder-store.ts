import { randomUUID } from 'node:crypto';
import { constants, copyFile, link, mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DocumentSettings } from '../config.js';
import { abandonedBefore, flush, ignore, removeOlder, removeTree } from './disk.js';
import { type FileStore, type SignedUpload, StoreUnavailable } from './file-store.js';
import { type Key, type Prefix, UPLOADS } from './keys.js';
import { UrlSigner } from './url-signer.js';

const FOLDERS = ['uploads', 'documents', 'print-files', 'temporary'] as const;
const PRIVATE = 0o700;

/** Files under `FILES_DIR`. Each appears whole or not at all, and none is changed in place. */
@Injectable()
export class FolderStore implements FileStore, OnModuleInit {
  private readonly root: string;

  constructor(
    private readonly signer: UrlSigner,
    settings: DocumentSettings,
  ) {
    this.root = resolve(settings.filesDir);
  }

  async onModuleInit(): Promise<void> {
    const firstMade = await mkdir(this.root, { recursive: true, mode: PRIVATE });
    for (const folder of FOLDERS) await makeFolder(this.pathOf(folder));
    if (firstMade === undefined) return;
    for (let dir = this.root; dir !== dirname(firstMade); dir = dirname(dir)) {
      await flush(dirname(dir));
    }
  }

  /** Whatever the work writes at the path is deleted afterwards, unless it was passed to `keep`. */
  async withTemporaryFile<T>(work: (path: string) => Promise<T>): Promise<T> {
    const path = this.pathOf(`temporary/${randomUUID()}`);
    try {
      return await work(path);
    } finally {
      await rm(path, { force: true });
    }
  }

  async keep(temporaryPath: string, key: Key): Promise<void> {
    const path = this.pathOf(key);
    await flush(temporaryPath);
    await makeFolder(dirname(path));
    await rename(temporaryPath, path);
    await flush(dirname(path));
  }

  signUpload(key: Key, maxBytes: number): Promise<SignedUpload> {
    return Promise.resolve(this.signer.signUpload(key, maxBytes));
  }

  signDownload(key: Key): Promise<string> {
    return Promise.resolve(this.signer.signDownload(key));
  }

  async has(key: Key): Promise<boolean> {
    if (await stat(this.pathOf(key)).catch(ignore('ENOENT'))) return true;
    await this.demandFolderOf(key);
    return false;
  }

  /** A second name for the same bytes is a true copy, since no file is changed in place. */
  copy(from: Key, to: Key): Promise<boolean> {
    return this.withTemporaryFile(async (path) => {
      if (!(await this.from(from, (source) => link(source, path)))) return false;
      await this.keep(path, to);
      return true;
    });
  }

  /** Not a link, here or in `put`: whoever has the local file may write to it. */
  fetch(key: Key, path: string): Promise<boolean> {
    return this.from(key, (source) => copyFile(source, path, constants.COPYFILE_FICLONE));
  }

  put(source: string, key: Key): Promise<void> {
    return this.withTemporaryFile(async (path) => {
      await copyFile(source, path, constants.COPYFILE_FICLONE);
      await this.keep(path, key);
    });
  }

  async read(key: Key): Promise<{ content: Readable; sizeBytes: number } | undefined> {
    const file = await open(this.pathOf(key)).catch(ignore('ENOENT'));
    if (!file) await this.demandFolderOf(key);
    return file && { sizeBytes: (await file.stat()).size, content: file.createReadStream() };
  }

  async remove(key: Key): Promise<void> {
    await this.demandFolderOf(key);
    await rm(this.pathOf(key), { force: true });
    await flush(dirname(this.pathOf(key))).catch(ignore('ENOENT'));
  }

  async removeUnder(prefix: Prefix): Promise<void> {
    await this.demandFolderOf(prefix);
    await removeTree(this.pathOf(prefix));
    await flush(dirname(this.pathOf(prefix)));
  }

  async removeStrays(uploadedBefore: Date): Promise<boolean> {
    const more = await Promise.all([
      removeOlder(this.pathOf(UPLOADS), uploadedBefore),
      removeOlder(this.pathOf('temporary'), abandonedBefore()),
    ]);
    return more.includes(true);
  }

  private pathOf(key: string): string {
    return join(this.root, key);
  }

  /** Returns false if there is no such file. ENOENT alone may as well mean the target's folder. */
  private async from(key: Key, work: (source: string) => Promise<void>): Promise<boolean> {
    try {
      await work(this.pathOf(key));
      return true;
    } catch (error) {
      if (await this.has(key)) throw error;
      return false;
    }
  }

  /** On a volume that is not mounted, every file would seem to be deleted. */
  private async demandFolderOf(key: Key): Promise<void> {
    const folder = this.pathOf(key.slice(0, key.indexOf('/')));
    await stat(folder).catch((cause: unknown) => {
      throw new StoreUnavailable(`${folder} is out of reach. Is FILES_DIR mounted?`, { cause });
    });
  }
}

/** Flushes even if the folder was there, since whoever made it may not have got so far. */
async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { mode: PRIVATE }).catch(ignore('EEXIST'));
  await flush(dirname(path));
}

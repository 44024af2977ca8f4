import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DocumentSettings } from '../config.js';
import type { FileStore, SignedUpload } from './file-store.js';
import type { Key, Prefix } from './keys.js';
import { UrlSigner } from './url-signer.js';

const FOLDERS = ['uploads', 'documents', 'print-files', 'temporary'] as const;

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
    for (const folder of FOLDERS) {
      await mkdir(join(this.root, folder), { recursive: true, mode: 0o700 });
    }
  }

  private pathOf(key: string): string {
    return join(this.root, key);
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
    await flush(temporaryPath);
    await mkdir(dirname(this.pathOf(key)), { recursive: true, mode: 0o700 });
    await rename(temporaryPath, this.pathOf(key));
    await flush(dirname(this.pathOf(key)));
  }

  signUpload(key: Key, maxBytes: number): Promise<SignedUpload> {
    return Promise.resolve(this.signer.signUpload(key, maxBytes));
  }

  signDownload(key: Key): Promise<string> {
    return Promise.resolve(this.signer.signDownload(key));
  }

  has(key: Key): Promise<boolean> {
    return Promise.resolve(existsSync(this.pathOf(key)));
  }

  copy(from: Key, to: Key): Promise<boolean> {
    return this.withTemporaryFile(async (path) => {
      if (!(await this.fetch(from, path))) return false;
      await this.keep(path, to);
      return true;
    });
  }

  async fetch(key: Key, path: string): Promise<boolean> {
    return (await copyFile(this.pathOf(key), path).then(() => true, ignore('ENOENT'))) ?? false;
  }

  put(source: string, key: Key): Promise<void> {
    return this.withTemporaryFile(async (path) => {
      await copyFile(source, path);
      await this.keep(path, key);
    });
  }

  async read(key: Key): Promise<{ content: Readable; sizeBytes: number } | undefined> {
    const file = await open(this.pathOf(key)).catch(ignore('ENOENT'));
    return file && { sizeBytes: (await file.stat()).size, content: file.createReadStream() };
  }

  async remove(key: Key): Promise<void> {
    await rm(this.pathOf(key), { force: true });
  }

  async removeUnder(prefix: Prefix): Promise<void> {
    await rm(this.pathOf(prefix), { recursive: true, force: true });
  }
}

/** A row will soon say that the file exists, and must not outlive it in a power cut. */
async function flush(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

function ignore(...codes: string[]): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (!codes.includes(error.code ?? '')) throw error;
    return undefined;
  };
}

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, open, opendir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DocumentSettings } from '../config.js';

const FOLDERS = ['uploads', 'originals', 'converted', 'print-files', 'temporary'] as const;

type Folder = (typeof FOLDERS)[number];

/** A folder and an id of our own making, never a customer's text. */
export type Key = `${Folder}/${string}`;

/** Files under `FILES_DIR`. Each appears whole or not at all, and none is changed in place. */
@Injectable()
export class FolderStore implements OnModuleInit {
  private readonly root: string;

  constructor(settings: DocumentSettings) {
    this.root = resolve(settings.filesDir);
  }

  async onModuleInit(): Promise<void> {
    for (const folder of FOLDERS) {
      await mkdir(join(this.root, folder), { recursive: true, mode: 0o700 });
    }
  }

  pathOf(key: Key): string {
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
    await rename(temporaryPath, this.pathOf(key));
    await flush(dirname(this.pathOf(key)));
  }

  /** Moves a file to a key that is written only once, and returns whether that key has a file. */
  async freeze(from: Key, to: Key): Promise<boolean> {
    // Unlike a rename, a link never replaces its target.
    await link(this.pathOf(from), this.pathOf(to)).catch(ignore('ENOENT', 'EEXIST'));
    if (!existsSync(this.pathOf(to))) return false;
    await flush(dirname(this.pathOf(to)));
    await this.remove(from);
    return true;
  }

  async read(key: Key): Promise<{ content: Readable; sizeBytes: number } | undefined> {
    const file = await open(this.pathOf(key)).catch(ignore('ENOENT'));
    return file && { sizeBytes: (await file.stat()).size, content: file.createReadStream() };
  }

  async remove(key: Key): Promise<void> {
    await rm(this.pathOf(key), { force: true });
  }

  async removeOlderThan(folder: Folder, ageMs: number): Promise<void> {
    for await (const { name } of await opendir(join(this.root, folder))) {
      const key: Key = `${folder}/${name}`;
      const file = await stat(this.pathOf(key)).catch(ignore('ENOENT'));
      if (file && file.mtimeMs < Date.now() - ageMs) await this.remove(key);
    }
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

import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable } from '@nestjs/common';
import { DocumentSettings } from '../config.js';
import { abandonedBefore, removeOlder } from './disk.js';

const WORK_FOLDER = /^work-[a-z\d]{6}$/i;

/** A local disk for files that are being worked on. Replicas may share it. */
@Injectable()
export class Scratch {
  constructor(private readonly settings: DocumentSettings) {}

  /** The folder is deleted afterwards with all that is in it. */
  async withFolder<T>(work: (dir: string) => Promise<T>): Promise<T> {
    await mkdir(this.settings.scratchDir, { recursive: true, mode: 0o700 });
    const dir = await mkdtemp(join(await realpath(this.settings.scratchDir), 'work-'));
    try {
      return await work(dir);
    } finally {
      await rm(dir, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** Removes a batch of the folders that killed replicas left. True if more may wait. */
  removeAbandoned(): Promise<boolean> {
    return removeOlder(this.settings.scratchDir, abandonedBefore(), WORK_FOLDER);
  }
}

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Refusal } from '#libs/contracts';
import { Log } from '#libs/runtime';
import { DocumentSettings } from '../config.js';
import { Rejected } from '../conversion/rejection.js';
import { FileStore } from '../files/file-store.js';
import type { Key } from '../files/keys.js';
import { Scratch } from '../files/scratch.js';
import { Turns } from '../turns.js';
import { PdfPool } from './pdf-pool.js';

/** What one piece of work at the desk may use. */
export interface Place {
  readonly pool: PdfPool;
  readonly deadline: AbortSignal;
  newPath(): string;
  /** Returns the path of a local copy. */
  fetch(key: Key): Promise<string>;
}

export const FILE_DELETED = Refusal.notFound(
  'file_deleted',
  'The files have been deleted. Upload them again.',
);

class Missing extends Error {}

/**
 * Work on converted PDFs that someone is waiting for. It has threads of its own, so that a quote
 * never waits behind conversions, and each owner occupies only one of them.
 */
@Injectable()
export class PdfDesk implements OnApplicationShutdown {
  private readonly pool: PdfPool;
  private readonly turns = new Turns();

  constructor(
    private readonly store: FileStore,
    private readonly scratch: Scratch,
    settings: DocumentSettings,
    log: Log,
  ) {
    this.pool = new PdfPool(settings.pdfWorkers, settings, log);
  }

  onApplicationShutdown(): Promise<void> {
    return this.pool.close();
  }

  /** The time limit includes the wait for the owner's earlier work. */
  async serve<T>(
    owner: string,
    { timeLimitMs, tooSlow }: { timeLimitMs: number; tooSlow: Refusal },
    work: (place: Place) => Promise<T>,
  ): Promise<T | Refusal> {
    const deadline = AbortSignal.timeout(timeLimitMs);
    try {
      return await this.turns.take(owner, deadline, () =>
        this.scratch.withFolder((dir) => work(this.placeIn(dir, deadline))),
      );
    } catch (error) {
      if (deadline.aborted) return tooSlow;
      if (error instanceof Missing) return FILE_DELETED;
      if (!(error instanceof Rejected)) throw error;
      const { code, message } = error.rejection;
      return new Refusal(code === 'too_large' ? 'too_large' : 'invalid', code, message);
    }
  }

  private placeIn(dir: string, deadline: AbortSignal): Place {
    const newPath = (): string => join(dir, randomUUID());
    const fetch = async (key: Key): Promise<string> => {
      const path = newPath();
      if (!(await this.store.fetch(key, path))) throw new Missing();
      return path;
    };
    return { pool: this.pool, deadline, newPath, fetch };
  }
}

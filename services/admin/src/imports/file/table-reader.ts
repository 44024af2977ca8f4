import { createRequire } from 'node:module';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import { Problem } from '#libs/http';
import { Log, THREAD_FLAGS } from '#libs/runtime';
import { MAX_READ_MEMORY_MB, MAX_READ_SECONDS } from './limits.rules.js';
import type { Table } from './table.rules.js';
import type { Reading } from './worker.js';

const MAX_FILES_IN_HAND = 4;

/** Reads files in a thread, so that none can stall the service or use up its memory. */
@Injectable()
export class TableReader implements OnApplicationShutdown {
  private thread?: Piscina;
  private filesInHand = 0;
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(private readonly log: Log) {}

  async read(bytes: Uint8Array): Promise<Table> {
    if (this.filesInHand >= MAX_FILES_IN_HAND) {
      throw new Problem(429, 'imports_busy', 'Other files are being read. Try again in a moment.');
    }
    this.filesInHand += 1;
    // In turn, so that one file's time does not run while it waits for another.
    const turn = this.lastTurn.then(() => this.run(bytes)).finally(() => (this.filesInHand -= 1));
    this.lastTurn = turn.catch(() => undefined);

    const reading = await turn;
    if ('table' in reading) return reading.table;
    const { code, message, reason } = reading;
    throw new Problem(code.includes('too_') ? 413 : 400, code, message, { reason });
  }

  async onApplicationShutdown(): Promise<void> {
    await this.thread?.destroy();
  }

  private async run(bytes: Uint8Array): Promise<Reading> {
    this.thread ??= this.startThread();
    const signal = AbortSignal.timeout(MAX_READ_SECONDS * 1_000);
    try {
      return (await this.thread.run(bytes, { signal })) as Reading;
    } catch (error) {
      const isOutOfMemory = (error as { code?: string }).code === 'ERR_WORKER_OUT_OF_MEMORY';
      if (!signal.aborted && !isOutOfMemory) throw error;
      const detail = `Reading the file takes over ${MAX_READ_SECONDS} s or ${MAX_READ_MEMORY_MB} MB. Copy its rows into a new one.`;
      throw new Problem(413, 'file_too_complex', detail);
    }
  }

  private startThread(): Piscina {
    const { resolve } = createRequire(import.meta.url);
    const thread = new Piscina({
      filename: resolve('#built/services/admin/src/imports/file/worker.cjs'),
      execArgv: [...THREAD_FLAGS],
      resourceLimits: { maxOldGenerationSizeMb: MAX_READ_MEMORY_MB },
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: 60_000,
      atomics: 'disabled',
    });
    thread.on('error', (err: unknown) => this.log.error({ err }, 'An idle import thread failed'));
    return thread;
  }
}

import { Injectable } from '@nestjs/common';
import { Log, Sweep } from '#libs/runtime';
import { DocumentSettings } from '../config.js';
import { FileStore } from '../files/file-store.js';
import { Scratch } from '../files/scratch.js';

const INTERVAL_MS = 600_000;

/** Removes what no row leads to: uploads that were posted late, and what a killed replica left. */
@Injectable()
export class RemoveStrays extends Sweep {
  constructor(
    private readonly store: FileStore,
    private readonly scratch: Scratch,
    private readonly settings: DocumentSettings,
    log: Log,
  ) {
    super(log, INTERVAL_MS);
  }

  protected async pass(): Promise<boolean> {
    // The document of an upload so old has expired, or has its own copy.
    const uploadedBefore = new Date(Date.now() - this.settings.fileRetentionMs);
    const batches = [this.store.removeStrays(uploadedBefore), this.scratch.removeAbandoned()];
    const more = await Promise.all(
      batches.map((batch) =>
        batch.catch((err: unknown) => this.log.error({ err }, 'Stray files could not be removed')),
      ),
    );
    return more.includes(true);
  }
}

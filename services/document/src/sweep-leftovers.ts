import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { DocumentSettings } from './config.js';
import { deleteAbandonedUploads } from './documents/document.queries.js';
import { FolderStore } from './files/folder-store.js';
import { deleteUnfinishedPrintFiles } from './print-files/print-file.queries.js';

const BATCH = 500;
const LONGEST_INTERVAL_MS = 600_000;

/** Deletes what was begun and never finished. Completed documents and print files are kept. */
@Injectable()
export class SweepLeftovers extends Sweep {
  constructor(
    private readonly database: Database,
    private readonly store: FolderStore,
    private readonly settings: DocumentSettings,
    log: Log,
  ) {
    super(log, Math.min(settings.leftoverTtlMs / 10, LONGEST_INTERVAL_MS));
  }

  protected async pass(): Promise<boolean> {
    const ageMs = this.settings.leftoverTtlMs;

    // Either file exists only if a replica died between storing it and updating its row.
    const uploads = await deleteAbandonedUploads(this.database, ageMs, BATCH);
    for (const { id } of uploads) await this.store.remove(`originals/${id}`);
    const printFiles = await deleteUnfinishedPrintFiles(this.database, ageMs, BATCH);
    for (const { id } of printFiles) await this.store.remove(`print-files/${id}`);

    // By age and not by row: an upload URL still works after its document was completed.
    await this.store.removeOlderThan('uploads', ageMs);
    await this.store.removeOlderThan('temporary', ageMs);
    return uploads.length === BATCH || printFiles.length === BATCH;
  }
}

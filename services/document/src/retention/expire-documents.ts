import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { DocumentSettings } from '../config.js';
import { deleteDocuments, lockExpired } from './deletion.queries.js';
import { EraseFiles } from './erase-files.js';

const BATCH = 100;

/** Deletes the documents whose time is up and that no order holds. */
@Injectable()
export class ExpireDocuments extends Sweep {
  constructor(
    private readonly database: Database,
    private readonly eraser: EraseFiles,
    settings: DocumentSettings,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
  }

  protected pass(): Promise<boolean> {
    return this.database.transaction(async (tx) => {
      const ids = await lockExpired(tx, BATCH);
      if (ids.length === 0) return false;
      await deleteDocuments(tx, ids);
      tx.afterCommit(() => this.eraser.wake());
      return true;
    });
  }
}

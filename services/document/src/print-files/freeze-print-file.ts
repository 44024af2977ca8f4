import { Injectable } from '@nestjs/common';
import { Refusal } from '#libs/contracts';
import { Database } from '#libs/messaging';
import { DocumentSettings } from '../config.js';
import { FileStore } from '../files/file-store.js';
import { printFileKey } from '../files/keys.js';
import { pagesIn, type Paging } from '../layout/sheet.rules.js';
import { FILE_DELETED } from '../pdf/pdf-desk.js';
import type { SavedPdf } from '../pdf/tasks.js';
import { markFrozen } from './print-file.queries.js';
import { checkSize } from './print-file.rules.js';

/** A row that has no file yet. */
export interface Draft extends Paging {
  readonly id: string;
  readonly cutFrom: string | null;
}

export const TOO_SLOW = Refusal.unavailable(
  'compose_timed_out',
  'Preparing the print took too long. Try again, or order it in parts.',
);

/** Stores a draft's file, and then gives its row the hash. */
@Injectable()
export class FreezePrintFile {
  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
    private readonly settings: DocumentSettings,
  ) {}

  async run(
    draft: Draft,
    path: string,
    { pages, sizeBytes, sha256 }: SavedPdf,
  ): Promise<{ id: string; sha256: string } | Refusal> {
    const { id } = draft;
    if (pages !== pagesIn(draft)) {
      throw new Error(`Print file ${id} has ${pages} pages, not ${pagesIn(draft)}`);
    }
    const refusal = checkSize(sizeBytes, this.settings);
    if (refusal) return refusal;

    await this.store.put(path, printFileKey(draft));
    if (await markFrozen(this.database, id, sha256)) return { id, sha256 };
    await this.store.remove(printFileKey(draft));
    return FILE_DELETED;
  }
}

import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Refusal } from '#libs/contracts';
import { Database } from '#libs/messaging';
import { Log } from '#libs/runtime';
import { DocumentSettings } from '../config.js';
import { FolderStore } from '../files/folder-store.js';
import { PdfPool } from '../pdf/pdf-pool.js';
import type { Source } from '../pdf/tasks.js';
import { PrintFile } from './print-file.entity.js';
import { checkSize, type FrozenFile } from './print-file.rules.js';

/** A row that has no file yet. */
export type Draft = Pick<PrintFile, 'id' | 'impressions'>;

export const TOO_SLOW = Refusal.unavailable(
  'compose_timed_out',
  'Preparing the print took too long. Try again, or order it in parts.',
);

/** Writes a draft's file, and then gives its row the hash. */
@Injectable()
export class FreezePrintFile implements OnApplicationShutdown {
  /** Its own, so that a quote never waits behind conversions. */
  private readonly pool: PdfPool;

  constructor(
    private readonly database: Database,
    private readonly store: FolderStore,
    private readonly settings: DocumentSettings,
    log: Log,
  ) {
    this.pool = new PdfPool(settings, log);
  }

  onApplicationShutdown(): Promise<void> {
    return this.pool.close();
  }

  async run(draft: Draft, sources: Source[], deadline: AbortSignal): Promise<FrozenFile | Refusal> {
    const sha256 = await this.writeFile(draft, sources, deadline).catch((error: unknown) => {
      if (deadline.aborted) return TOO_SLOW;
      throw error;
    });
    if (sha256 instanceof Refusal) return sha256;

    const { id: fileId, impressions } = draft;
    const { affected } = await this.database.manager.update(PrintFile, fileId, { sha256 });
    const layout = { blankPages: [], colourSides: [], sheets: impressions };
    return affected === 1 ? { fileId, sha256, impressions, ...layout } : TOO_SLOW;
  }

  /** Returns the stored file's SHA-256. */
  private writeFile(
    draft: Draft,
    sources: Source[],
    deadline: AbortSignal,
  ): Promise<string | Refusal> {
    return this.store.withTemporaryFile(async (outputPath) => {
      const pdf = await this.pool.compose({ sources, outputPath }, deadline);
      if ('code' in pdf) {
        if (pdf.code === 'too_large') return Refusal.tooLarge(pdf.code, pdf.message);
        throw new Error(`A source of print file ${draft.id} is ${pdf.code}`);
      }
      if (pdf.pages !== draft.impressions) {
        throw new Error(`Print file ${draft.id} has ${pdf.pages} sides, not ${draft.impressions}`);
      }
      const refusal = checkSize(pdf.sizeBytes, this.settings);
      if (refusal) return refusal;
      await this.store.keep(outputPath, `print-files/${draft.id}`);
      return pdf.sha256;
    });
  }
}

import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Log, messageOf, Sweep } from '#libs/runtime';
import { DocumentSettings } from '../config.js';
import { FolderStore } from '../files/folder-store.js';
import { PdfPool } from '../pdf/pdf-pool.js';
import { type SavedPdf, Rejections, type Rejection } from '../pdf/tasks.js';
import {
  type Attempt,
  claimConversion,
  markReady,
  markRefused,
  retryLater,
  takeBack,
} from './document.queries.js';

/** Turns each completed upload into a plain PDF, or refuses it. */
@Injectable()
export class ConvertDocuments extends Sweep {
  private readonly pool: PdfPool;
  private readonly attempts = new Set<Promise<void>>();
  private closing = false;

  constructor(
    private readonly database: Database,
    private readonly store: FolderStore,
    private readonly settings: DocumentSettings,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
    this.pool = new PdfPool(settings, log);
  }

  override async onModuleDestroy(): Promise<void> {
    await super.onModuleDestroy();
    this.closing = true;
    await this.pool.close();
    await Promise.all(this.attempts);
  }

  /** Claims only what can start at once, and does not wait for it: a slow file delays no other. */
  protected async pass(): Promise<boolean> {
    if (this.attempts.size >= this.settings.pdfWorkers) return false;
    const attempt = await claimConversion(this.database, 2 * this.settings.convertTimeLimitMs);
    if (!attempt) return false;

    const running = this.attempt(attempt)
      .catch((err: unknown) => this.log.warn({ err, attempt }, 'A conversion was not recorded'))
      .finally(() => {
        this.attempts.delete(running);
        this.wake();
      });
    this.attempts.add(running);
    return true;
  }

  private async attempt(attempt: Attempt): Promise<void> {
    const { convertMaxAttempts, convertRetryMs, convertTimeLimitMs } = this.settings;
    if (attempt.number > convertMaxAttempts) return this.giveUp(attempt, 'it never reported back');

    const deadline = AbortSignal.timeout(convertTimeLimitMs);
    let result: SavedPdf | Rejection;
    try {
      result = await this.convert(attempt.id, deadline);
    } catch (err) {
      if (this.closing) return takeBack(this.database, attempt);
      this.log.warn({ err, attempt }, 'A conversion failed');
      if (attempt.number < convertMaxAttempts) {
        return retryLater(this.database, attempt, convertRetryMs);
      }
      if (!deadline.aborted) return this.giveUp(attempt, messageOf(err));
      result = Rejections.tooComplex;
    }
    if ('code' in result) await markRefused(this.database, attempt, result);
    else await markReady(this.database, attempt, result);
  }

  private convert(id: string, deadline: AbortSignal): Promise<SavedPdf | Rejection> {
    return this.store.withTemporaryFile(async (outputPath) => {
      const inputPath = this.store.pathOf(`originals/${id}`);
      const maxPages = this.settings.maxDocumentPages;
      const result = await this.pool.convert({ inputPath, outputPath, maxPages }, deadline);
      if (!('code' in result)) await this.store.keep(outputPath, `converted/${id}`);
      return result;
    });
  }

  /** The fault may be ours, such as a full disk, so staff hear of it too. */
  private giveUp(attempt: Attempt, cause: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      await markRefused(tx, attempt, Rejections.unreadable);
      tx.raiseAlert({
        kind: 'conversion_failed',
        subject: attempt.id,
        message: `Document ${attempt.id} was refused because its last conversion failed: ${cause}`,
      });
    });
  }
}

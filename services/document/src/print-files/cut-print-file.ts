import { randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import {
  type Answer,
  type CutPrintFileRequest,
  type CutPrintFileResponse,
  Documents,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { DocumentSettings } from '../config.js';
import { FolderStore } from '../files/folder-store.js';
import { FreezePrintFile, TOO_SLOW } from './freeze-print-file.js';
import { PrintFile } from './print-file.entity.js';
import { findCut, findPrintFile } from './print-file.queries.js';
import { checkCut, FILE_NOT_FOUND } from './print-file.rules.js';
import { Turns } from './turns.js';

/** A reprint gets a file of its own, so that no driver has to honour a range of pages. */
@Controller()
export class CutPrintFile {
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly store: FolderStore,
    private readonly settings: DocumentSettings,
    private readonly freeze: FreezePrintFile,
  ) {}

  @OnCall(Documents.cutPrintFile)
  async handle({ fileId, skip }: CutPrintFileRequest): Promise<Answer<CutPrintFileResponse>> {
    const deadline = AbortSignal.timeout(this.settings.composeTimeLimitMs);
    const whole = await findPrintFile(this.database, fileId);
    if (!whole) return FILE_NOT_FOUND;
    const refusal = checkCut(whole, skip);
    if (refusal) return refusal;

    return this.turns.take(fileId, async () => {
      const impressions = whole.impressions - skip;
      const equal = await findCut(this.database, fileId, impressions);
      if (equal) return equal;
      if (deadline.aborted) return TOO_SLOW;

      const draft = { id: randomUUID(), cutFrom: fileId, impressions };
      await this.database.manager.insert(PrintFile, draft);
      const path = this.store.pathOf(`print-files/${fileId}`);
      return this.freeze.run(draft, [{ path, copies: 1, skip }], deadline);
    });
  }
}

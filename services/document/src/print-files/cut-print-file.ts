import { randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import { IsNull } from 'typeorm';
import {
  type Answer,
  type CutPrintFileRequest,
  type CutPrintFileResponse,
  Documents,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { DocumentSettings } from '../config.js';
import { printFileKey } from '../files/keys.js';
import { type Cut, cutOf } from '../layout/sheet.rules.js';
import { PdfDesk, type Place } from '../pdf/pdf-desk.js';
import { FreezePrintFile, TOO_SLOW } from './freeze-print-file.js';
import { PrintFile } from './print-file.entity.js';
import { findFrozen, type FrozenFile } from './print-file.queries.js';
import { checkCut, FILE_NOT_FOUND } from './print-file.rules.js';

/** A reprint gets a file of its own, so that no driver has to honour a range of pages. */
@Controller()
export class CutPrintFile {
  constructor(
    private readonly database: Database,
    private readonly desk: PdfDesk,
    private readonly freeze: FreezePrintFile,
    private readonly settings: DocumentSettings,
  ) {}

  @OnCall(Documents.cutPrintFile)
  async handle({ fileId, skip }: CutPrintFileRequest): Promise<Answer<CutPrintFileResponse>> {
    const whole = await findFrozen(this.database, { id: fileId, cutFrom: IsNull() });
    if (!whole) return FILE_NOT_FOUND;
    const refusal = checkCut(whole.impressions, skip);
    if (refusal) return refusal;

    const cut = cutOf(whole, skip);
    const patience = { timeLimitMs: this.settings.composeTimeLimitMs, tooSlow: TOO_SLOW };
    const file = await this.desk.serve(fileId, patience, (place) =>
      this.findOrMake(whole, cut, place),
    );
    if (file instanceof Refusal) return file;
    const { impressions, blankPages } = cut;
    return { fileId: file.id, sha256: file.sha256, impressions, blankPages };
  }

  private async findOrMake(
    whole: FrozenFile,
    { duplex, impressions, blankPages, pages }: Cut,
    place: Place,
  ): Promise<{ id: string; sha256: string } | Refusal> {
    const equal = await findFrozen(this.database, { cutFrom: whole.id, impressions });
    if (equal) return equal;

    const draft = { id: randomUUID(), cutFrom: whole.id, duplex, impressions, blankPages };
    await this.database.manager.insert(PrintFile, draft);
    const [inputPath, outputPath] = [await place.fetch(printFileKey(whole)), place.newPath()];
    const task = { inputPath, outputPath, pages, blankPages };
    return this.freeze.run(draft, outputPath, await place.pool.run('cut', task, place.deadline));
  }
}

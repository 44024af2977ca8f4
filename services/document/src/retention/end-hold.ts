import { Controller } from '@nestjs/common';
import { PrintOrderEnded, toDate } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { DocumentSettings } from '../config.js';
import { deleteOrphans } from './deletion.queries.js';
import { EraseFiles } from './erase-files.js';
import { endHold, findWhole, keepUntil, lockDocuments } from './hold.queries.js';

@Controller()
export class EndHold {
  constructor(
    private readonly eraser: EraseFiles,
    private readonly settings: DocumentSettings,
  ) {}

  @OnEvent(PrintOrderEnded)
  async handle(event: PrintOrderEnded, tx: Transaction): Promise<void> {
    // A file that is gone cannot be held later either, so there is nothing to remember.
    const file = await findWhole(tx, event.fileId);
    if (!file) return;

    const endedAt = toDate(event.endedAt);
    const keptUntil = new Date(endedAt.getTime() + this.settings.fileRetentionMs);
    await lockDocuments(tx, file.documentIds);
    await endHold(tx, file.id, event.orderNo, endedAt);
    await keepUntil(tx, file.documentIds, keptUntil);
    await deleteOrphans(tx, file.documentIds);
    tx.afterCommit(() => this.eraser.wake());
  }
}

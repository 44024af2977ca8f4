import { Controller } from '@nestjs/common';
import {
  type Answer,
  Documents,
  type HoldPrintFileRequest,
  type HoldPrintFileResponse,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { FILE_DELETED } from '../pdf/pdf-desk.js';
import { findWhole, isHeldBy, isIntact, lockDocuments, openHold } from './hold.queries.js';

/** An order can be paid only after this has said yes, so no payable order loses its file. */
@Controller()
export class HoldPrintFile {
  constructor(private readonly database: Database) {}

  @OnCall(Documents.holdPrintFile)
  handle({ fileId, orderNo }: HoldPrintFileRequest): Promise<Answer<HoldPrintFileResponse>> {
    return this.database.transaction(async (tx) => {
      const file = await findWhole(tx, fileId);
      if (!file) return FILE_DELETED;

      await lockDocuments(tx, file.documentIds);
      if (await isHeldBy(tx, file.id, orderNo)) return {};
      if (!(await isIntact(tx, file.id))) return FILE_DELETED;
      await openHold(tx, file.id, orderNo);
      return {};
    });
  }
}

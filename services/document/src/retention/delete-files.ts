import { Controller } from '@nestjs/common';
import {
  type Answer,
  type Customer,
  type DeleteFilesRequest,
  type DeleteFilesResponse,
  Documents,
  present,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { DOCUMENT_NOT_FOUND, findOwnDocument } from '../documents/document.queries.js';
import { deleteDocuments } from './deletion.queries.js';
import { EraseFiles } from './erase-files.js';
import { findDocumentsOfOrder, findHoldingOrders, lockDocuments } from './hold.queries.js';

const ORDER_NOT_FOUND = Refusal.notFound('order_not_found', 'There is no such print order.');

const NOT_ERASED = Refusal.unavailable(
  'deletion_unfinished',
  'The files can no longer be used, but are not all erased yet. That goes on by itself; ask again to confirm it.',
);

@Controller()
export class DeleteFiles {
  constructor(
    private readonly database: Database,
    private readonly eraser: EraseFiles,
  ) {}

  @OnCall(Documents.deleteFiles)
  async handle({ customer, subject }: DeleteFilesRequest): Promise<Answer<DeleteFilesResponse>> {
    const ids = await this.findDocuments(present(customer), subject);
    if (ids instanceof Refusal) return ids;

    const keptForOrders = await this.database.transaction(async (tx) => {
      await lockDocuments(tx, ids);
      await deleteDocuments(tx, ids);
      return findHoldingOrders(tx, ids);
    });
    return (await this.eraser.eraseNow(ids)) ? { keptForOrders } : NOT_ERASED;
  }

  private async findDocuments(
    customer: Customer,
    { case: kind, value = '' }: DeleteFilesRequest['subject'],
  ): Promise<string[] | Refusal> {
    if (kind === 'orderNo') {
      // PostgreSQL cannot take a NUL, and no order's number has one.
      if (value.includes('\0')) return ORDER_NOT_FOUND;
      const ids = await findDocumentsOfOrder(this.database, customer, value);
      return ids.length > 0 ? ids : ORDER_NOT_FOUND;
    }
    const document = await findOwnDocument(this.database, customer, value);
    return document === DOCUMENT_NOT_FOUND ? document : [value];
  }
}

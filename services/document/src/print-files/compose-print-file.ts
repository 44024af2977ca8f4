import { randomUUID } from 'node:crypto';
import { Controller } from '@nestjs/common';
import {
  type Answer,
  type ComposePrintFileRequest,
  type ComposePrintFileResponse,
  type Customer,
  Documents,
  present,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { hasAllowanceLeft } from '../allowance.queries.js';
import { DocumentSettings } from '../config.js';
import { findOwnDocument } from '../documents/document.queries.js';
import { FolderStore } from '../files/folder-store.js';
import { type Draft, FreezePrintFile, TOO_SLOW } from './freeze-print-file.js';
import { PrintFile } from './print-file.entity.js';
import { findEqualPrintFile } from './print-file.queries.js';
import { checkItems, countSides, type Item, type Part } from './print-file.rules.js';
import { Turns } from './turns.js';

@Controller()
export class ComposePrintFile {
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly store: FolderStore,
    private readonly settings: DocumentSettings,
    private readonly freeze: FreezePrintFile,
  ) {}

  @OnCall(Documents.composePrintFile)
  async handle(request: ComposePrintFileRequest): Promise<Answer<ComposePrintFileResponse>> {
    const deadline = AbortSignal.timeout(this.settings.composeTimeLimitMs);
    const customer = present(request.customer);
    const items = request.items.map(({ documentId, copies }) => ({ documentId, copies }));
    const impressions = checkItems(items) ?? (await this.countSides(customer, items));
    if (impressions instanceof Refusal) return impressions;

    // One customer occupies one worker, and a double tap finds the first tap's file.
    return this.turns.take(customer.openId, async () => {
      const equal = await findEqualPrintFile(this.database, customer, items);
      if (equal) return equal;
      if (deadline.aborted) return TOO_SLOW;

      const draft = await this.addDraft(customer, items, impressions);
      if (draft instanceof Refusal) return draft;
      const sources = items.map(({ documentId, copies }) => ({
        path: this.store.pathOf(`converted/${documentId}`),
        copies,
      }));
      return this.freeze.run(draft, sources, deadline);
    });
  }

  private async countSides(customer: Customer, items: Item[]): Promise<number | Refusal> {
    const parts: Part[] = [];
    for (const { documentId, copies } of items) {
      const document = await findOwnDocument(this.database, customer, documentId);
      if (document instanceof Refusal) return document;
      const { name, pages, pdfBytes, refusalMessage } = document;
      parts.push({ copies, name, pages, pdfBytes, refusalMessage });
    }
    return countSides(parts, this.settings);
  }

  private addDraft(
    customer: Customer,
    items: Item[],
    impressions: number,
  ): Promise<Draft | Refusal> {
    const { maxPrintFilesPerDay } = this.settings;
    return this.database.transaction(async (tx) => {
      if (!(await hasAllowanceLeft(tx, 'print_file', customer, maxPrintFilesPerDay))) {
        return Refusal.tooMany(
          'too_many_print_files',
          `The limit is ${maxPrintFilesPerDay} different prints in 24 hours. Try again later.`,
        );
      }
      const { appId, openId } = customer;
      const draft = { id: randomUUID(), appId, openId, items, impressions };
      await tx.manager.insert(PrintFile, draft);
      return draft;
    });
  }
}

import { randomUUID } from 'node:crypto';
import { Controller, type OnApplicationShutdown } from '@nestjs/common';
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
import { Log } from '#libs/runtime';
import { hasAllowanceLeft } from '../allowance.queries.js';
import { DocumentSettings } from '../config.js';
import { findOwnDocument } from '../documents/document.queries.js';
import { FolderStore } from '../files/folder-store.js';
import { PdfPool } from '../pdf/pdf-pool.js';
import { PrintFile } from './print-file.entity.js';
import { findEqualPrintFile } from './print-file.queries.js';
import { checkItems, checkSize, countSides, type Item, type Part } from './print-file.rules.js';
import { Turns } from './turns.js';

type Draft = Omit<PrintFile, 'sha256'>;

const TOO_SLOW = Refusal.unavailable(
  'compose_timed_out',
  'Preparing the print took too long. Try again, or order it in parts.',
);

@Controller()
export class ComposePrintFile implements OnApplicationShutdown {
  /** Its own, so that a quote never waits behind conversions. */
  private readonly pool: PdfPool;
  private readonly turns = new Turns();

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
      const sha256 = await this.writeFile(draft, deadline).catch((error: unknown) => {
        if (deadline.aborted) return TOO_SLOW;
        throw error;
      });
      if (sha256 instanceof Refusal) return sha256;

      const { affected } = await this.database.manager.update(PrintFile, draft.id, { sha256 });
      return affected === 1 ? { fileId: draft.id, sha256, impressions } : TOO_SLOW;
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

  /** Returns the stored file's SHA-256. */
  private writeFile(draft: Draft, deadline: AbortSignal): Promise<string | Refusal> {
    const items = draft.items.map(({ documentId, copies }) => ({
      path: this.store.pathOf(`converted/${documentId}`),
      copies,
    }));
    return this.store.withTemporaryFile(async (outputPath) => {
      const pdf = await this.pool.compose({ items, outputPath }, deadline);
      if ('code' in pdf) {
        if (pdf.code === 'too_large') return Refusal.tooLarge(pdf.code, pdf.message);
        throw new Error(`A converted document of print file ${draft.id} is ${pdf.code}`);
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

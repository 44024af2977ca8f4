import { Controller } from '@nestjs/common';
import {
  type Answer,
  type Customer,
  Documents,
  nameOf,
  present,
  type PreviewRequest,
  type PreviewResponse,
  PreviewSize,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { DocumentSettings } from '../config.js';
import { findSource } from '../documents/find-source.js';
import { FileStore } from '../files/file-store.js';
import {
  documentPrefix,
  type Key,
  type Prefix,
  previewKey,
  printFileKey,
  printFilePrefix,
} from '../files/keys.js';
import { pagesIn } from '../layout/sheet.rules.js';
import { PdfDesk, type Place } from '../pdf/pdf-desk.js';
import { findFrozen } from '../print-files/print-file.queries.js';
import { FILE_NOT_FOUND } from '../print-files/print-file.rules.js';
import { choosePages, LONG_SIDE_PX, type Size } from './preview.rules.js';
import { writeJpeg } from './write-jpeg.js';

interface Subject {
  readonly pdfKey: Key;
  readonly prefix: Prefix;
  readonly pages: number;
}

const TOO_SLOW = Refusal.unavailable(
  'preview_timed_out',
  'Drawing the pages took too long. Try again, or ask for fewer at once.',
);

/** Draws pages from the stored PDF itself, and keeps the pictures until that is deleted. */
@Controller()
export class PreviewPages {
  constructor(
    private readonly database: Database,
    private readonly store: FileStore,
    private readonly desk: PdfDesk,
    private readonly settings: DocumentSettings,
  ) {}

  @OnCall(Documents.preview)
  async handle(request: PreviewRequest): Promise<Answer<PreviewResponse>> {
    const customer = present(request.customer);
    const size = nameOf(PreviewSize, request.size);
    const subject = await this.find(customer, request.subject);
    if (subject instanceof Refusal) return subject;
    const pages = choosePages(request.firstPage, request.count, subject.pages);
    if (pages instanceof Refusal) return pages;

    const patience = { timeLimitMs: this.settings.previewTimeLimitMs, tooSlow: TOO_SLOW };
    const refusal = await this.desk.serve(customer.openId, patience, (place) =>
      this.drawMissing(subject, size, pages, place),
    );
    if (refusal instanceof Refusal) return refusal;

    const previews = pages.map(async (page) => ({
      page,
      url: await this.store.signDownload(previewKey(subject.prefix, size, page)),
    }));
    return { pages: subject.pages, previews: await Promise.all(previews) };
  }

  private async find(
    customer: Customer,
    { case: kind, value: id = '' }: PreviewRequest['subject'],
  ): Promise<Subject | Refusal> {
    if (kind === 'documentId') {
      const source = await findSource(this.database, customer, id);
      return source instanceof Refusal ? source : { ...source, prefix: documentPrefix(id) };
    }
    const { appId, openId } = customer;
    const file = await findFrozen(this.database, { id, appId, openId });
    if (!file) return FILE_NOT_FOUND;
    return { pdfKey: printFileKey(file), prefix: printFilePrefix(id), pages: pagesIn(file) };
  }

  private async drawMissing(
    { pdfKey, prefix }: Subject,
    size: Size,
    wanted: readonly number[],
    place: Place,
  ): Promise<void> {
    const keyOf = (page: number): Key => previewKey(prefix, size, page);
    const stored = await Promise.all(wanted.map((page) => this.store.has(keyOf(page))));
    const pages = wanted.filter((_, index) => !stored[index]);
    if (pages.length === 0) return;

    const task = { inputPath: await place.fetch(pdfKey), pages, longSidePx: LONG_SIDE_PX[size] };
    const pictures = await place.pool.run('drawPages', task, place.deadline);
    for (const [index, page] of pages.entries()) {
      const path = place.newPath();
      await writeJpeg(present(pictures[index]), path);
      await this.store.put(path, keyOf(page));
    }
  }
}

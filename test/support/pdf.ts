import { PageSizes, PDFDocument } from '@cantoo/pdf-lib';

/** A PDF of numbered A4 pages. */
export async function makePdf({ pages = 1, label = '' } = {}): Promise<Buffer> {
  const document = await PDFDocument.create();
  for (let page = 1; page <= pages; page++) {
    document
      .addPage(PageSizes.A4)
      .drawText(`Page ${page} of ${pages} ${label}`.trim(), { x: 72, y: 720 });
  }
  return Buffer.from(await document.save({ addDefaultPage: false }));
}

export async function countPages(bytes: Uint8Array): Promise<number> {
  return (await PDFDocument.load(bytes)).getPageCount();
}

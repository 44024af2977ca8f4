import { PageSizes, PDFDocument, rgb } from '@cantoo/pdf-lib';
import { DEFAULT_TICKET } from '#libs/contracts';

/** Asks a printer for all that it can be asked for. */
export const FULL_TICKET = { paper: 'A3', colour: true, duplex: true };

/** A file as a quote composes it: numbered sides of the paper's size, and empty backs among them. */
export async function makePrintFile(
  sides: number,
  { ticket = DEFAULT_TICKET, blankPages = [] as number[] } = {},
): Promise<Buffer> {
  const document = await PDFDocument.create();
  const color = rgb(ticket.colour ? 1 : 0, 0, 0);
  for (let number = 1; number <= sides + blankPages.length; number++) {
    const page = document.addPage(PageSizes[ticket.paper]);
    if (!blankPages.includes(number)) page.drawText(`Page ${number}`, { x: 72, y: 720, color });
  }
  return Buffer.from(await document.save());
}

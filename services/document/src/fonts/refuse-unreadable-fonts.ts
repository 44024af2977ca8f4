import { shownNames } from '../conversion/draft.js';
import { Rejected } from '../conversion/rejection.js';
import type { Workshop } from '../conversion/workshop.js';
import type { PdfPool } from '../pdf/pdf-pool.js';
import { listFonts } from './list-fonts.js';
import { notInstalled } from './substitutes.rules.js';

/** Throws `Rejected` if the PDF has text that only a font which is not at hand can draw. */
export async function refuseUnreadableFonts(
  pool: PdfPool,
  workshop: Workshop,
  inputPath: string,
): Promise<void> {
  const task = { inputPath, scratchPath: workshop.pathOf('marked.pdf') };
  const needed = await pool.run('findUnreadableFonts', task, workshop.deadline);
  if (needed.length === 0) return;
  const installed = (await listFonts(workshop)).flatMap(({ families }) => families);
  const absent = notInstalled(needed, installed);
  if (absent.length === 0) return;

  const names = shownNames(absent);
  const which = names.length > 0 ? `: ${names.join(', ')}` : '';
  const message =
    `The PDF's text cannot be printed without fonts that it does not carry${which}. ` +
    'Export it again with its fonts embedded, or upload the file that it was made from.';
  throw new Rejected({ code: 'unsupported_format', message });
}

import { refuseUnreadableFonts } from '../fonts/refuse-unreadable-fonts.js';
import { convertImage } from '../images/convert-image.js';
import { convertOffice } from '../office/convert-office.js';
import type { PdfPool } from '../pdf/pdf-pool.js';
import { redraw } from '../pdf/redraw.js';
import type { FlatPdf } from '../pdf/tasks.js';
import { convertText } from '../text/convert-text.js';
import { type Draft, fontsReplaced, type Limits } from './draft.js';
import type { Workshop } from './workshop.js';

export type Converted = Draft & Omit<FlatPdf, 'missingFonts' | 'layered'>;

/** What PDFium writes a form's value in when the field's font lacks its characters. */
const PDFIUMS_OWN = /^Chrome?(Sans|Serif)MM$/;

/** Makes any file into bare pages that look the same on every printer, or throws `Rejected`. */
export async function convertFile(
  pool: PdfPool,
  workshop: Workshop,
  input: string,
  limits: Limits,
): Promise<Converted> {
  const path = workshop.pathOf('flat.pdf');
  const flatten = (inputPath: string): Promise<FlatPdf> =>
    pool.run('flatten', { inputPath, outputPath: path, ...limits }, workshop.deadline);

  const draft = await draftOf(pool, workshop, input, limits);
  const first = await flatten(draft.path);
  if (!first.layered && first.missingFonts.length === 0) return { ...draft, ...first, path };

  if (first.missingFonts.length > 0) await refuseUnreadableFonts(pool, workshop, path);

  // Only the file as it came still says which layers are hidden.
  const redrawn = await redraw(workshop, first.layered ? draft.path : path);
  const second = await flatten(redrawn);
  if (second.pages !== first.pages) {
    throw new Error(`Redrawing made ${second.pages} pages of ${first.pages}`);
  }
  const replaced = first.missingFonts.filter((name) => !PDFIUMS_OWN.test(name));
  const notices = [...draft.notices, ...fontsReplaced(replaced)];
  return { ...draft, ...second, path, notices };
}

async function draftOf(
  pool: PdfPool,
  workshop: Workshop,
  input: string,
  limits: Limits,
): Promise<Draft> {
  const type = await pool.run('detectType', input, workshop.deadline);
  switch (type.family) {
    case 'pdf':
      return { path: input, format: 'pdf', notices: [] };
    case 'image':
      return convertImage(workshop, input, limits);
    case 'office':
      return convertOffice(workshop, input);
    case 'text':
      return convertText(workshop, input, limits, type.looksLike);
  }
}

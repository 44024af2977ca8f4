import { findMissingCharacters } from '../fonts/find-missing-characters.js';
import { convertImage } from '../images/convert-image.js';
import { convertOffice } from '../office/convert-office.js';
import type { PdfPool } from '../pdf/pdf-pool.js';
import { redraw } from '../pdf/redraw.js';
import type { FlatPdf } from '../pdf/tasks.js';
import { convertText } from '../text/convert-text.js';
import { charactersMissing, type Draft, type Format, fontsReplaced, type Limits } from './draft.js';
import type { Workshop } from './workshop.js';

export type Converted = Draft & Omit<FlatPdf, 'missingFonts' | 'layered'>;

const OFFICE: readonly Format[] = ['word', 'sheet', 'slides'];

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
  const lost = OFFICE.includes(draft.format)
    ? await findMissingCharacters(workshop, draft.path)
    : [];
  const notices = [...draft.notices, ...charactersMissing(lost)];
  if (!first.layered && first.missingFonts.length === 0)
    return { ...draft, ...first, path, notices };

  // Only the file as it came still says which layers are hidden.
  const redrawn = await redraw(workshop, first.layered ? draft.path : path);
  const second = await flatten(redrawn);
  if (second.pages !== first.pages) {
    throw new Error(`Redrawing made ${second.pages} pages of ${first.pages}`);
  }
  notices.push(...fontsReplaced(first.missingFonts));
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

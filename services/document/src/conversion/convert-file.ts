import { findMissingCharacters } from '../fonts/find-missing-characters.js';
import { listFonts } from '../fonts/list-fonts.js';
import { notInstalled } from '../fonts/substitutes.rules.js';
import { convertImage } from '../images/convert-image.js';
import { convertOffice } from '../office/convert-office.js';
import type { PdfPool } from '../pdf/pdf-pool.js';
import { redraw } from '../pdf/redraw.js';
import type { FlatPdf } from '../pdf/tasks.js';
import { convertText } from '../text/convert-text.js';
import {
  charactersMissing,
  type Draft,
  type Format,
  fontsReplaced,
  type Limits,
  shownNames,
} from './draft.js';
import { Rejected } from './rejection.js';
import type { Workshop } from './workshop.js';

export type Converted = Draft & Omit<FlatPdf, 'missingFonts' | 'layered'>;

const OFFICE: readonly Format[] = ['word', 'sheet', 'slides'];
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
  const lost = OFFICE.includes(draft.format)
    ? await findMissingCharacters(workshop, draft.path)
    : [];
  const notices = [...draft.notices, ...charactersMissing(lost)];
  if (!first.layered && first.missingFonts.length === 0)
    return { ...draft, ...first, path, notices };

  if (first.missingFonts.length > 0) await refuseUnreadableFonts(pool, workshop, path);

  // Only the file as it came still says which layers are hidden.
  const redrawn = await redraw(workshop, first.layered ? draft.path : path);
  const second = await flatten(redrawn);
  if (second.pages !== first.pages) {
    throw new Error(`Redrawing made ${second.pages} pages of ${first.pages}`);
  }
  notices.push(...fontsReplaced(first.missingFonts.filter((name) => !PDFIUMS_OWN.test(name))));
  return { ...draft, ...second, path, notices };
}

async function refuseUnreadableFonts(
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

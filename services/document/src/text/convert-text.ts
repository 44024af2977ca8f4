import { charactersMissing, type Draft, type Limits } from '../conversion/draft.js';
import type { Workshop } from '../conversion/workshop.js';
import { listCoverage } from '../fonts/list-fonts.js';
import { printToPdf } from '../office/libreoffice.js';
import type { TextTask } from './text-to-odt.js';

/** `looksLike` is the format whose signature the file starts with, which text may do by chance. */
export async function convertText(
  workshop: Workshop,
  input: string,
  { maxPages }: Limits,
  looksLike?: string,
): Promise<Draft> {
  const outputPath = workshop.pathOf('text.fodt');
  const coverage = await listCoverage(workshop);
  const task: TextTask = { inputPath: input, outputPath, maxPages, coverage, looksLike };
  const missing = await workshop.runScript<string[]>('text/script.js', task);
  const path = await printToPdf(workshop, outputPath, 'OpenDocument Text Flat XML');
  if (path === undefined) throw new Error('LibreOffice made no PDF of a text');
  return { path, format: 'text', notices: charactersMissing(missing) };
}

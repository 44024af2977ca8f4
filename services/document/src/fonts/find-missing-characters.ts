import { outputOf } from '../conversion/output-of.js';
import type { Workshop } from '../conversion/workshop.js';
import { listCoverage } from './list-fonts.js';
import type { UndrawnTask } from './undrawn.js';

/** Where LibreOffice finds no shape for a character it draws a gap or a box, but keeps the text. */
export async function findMissingCharacters(workshop: Workshop, pdf: string): Promise<string[]> {
  const [textPath, xmlPath] = [workshop.pathOf('drawn.txt'), workshop.pathOf('drawn.xml')];
  await outputOf(workshop, { command: 'pdftotext', args: ['-raw', pdf, textPath] });
  await outputOf(workshop, {
    command: 'pdftohtml',
    args: ['-xml', '-i', '-q', '-fontfullname', pdf, xmlPath],
  });
  const task: UndrawnTask = { textPath, xmlPath, coverage: await listCoverage(workshop) };
  return workshop.runScript('fonts/script.js', task);
}

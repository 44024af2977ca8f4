import { Rejected } from '../conversion/rejection.js';
import type { Workshop } from '../conversion/workshop.js';
import { fontEnvironment } from '../fonts/font-config.js';
import { DAMAGED } from './tasks.js';

/**
 * Has Poppler draw a PDF anew as a viewer would print it: still as text and lines, but with a
 * substitute embedded for each missing font, and without the hidden layers. PDFium does neither.
 */
export async function redraw(workshop: Workshop, input: string): Promise<string> {
  const output = workshop.pathOf('redrawn.pdf');
  const { code } = await workshop.run({
    command: 'pdftocairo',
    args: ['-q', '-pdf', '-origpagesizes', input, output],
    env: await fontEnvironment(workshop),
  });
  if (code !== 0) throw new Rejected(DAMAGED);
  return output;
}

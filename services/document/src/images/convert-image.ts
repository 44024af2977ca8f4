import type { Draft, Limits, Notice } from '../conversion/draft.js';
import type { Workshop } from '../conversion/workshop.js';
import type { PictureTask } from './picture-to-pdf.js';

export async function convertImage(
  workshop: Workshop,
  input: string,
  limits: Limits,
): Promise<Draft> {
  const path = workshop.pathOf('picture.pdf');
  const task: PictureTask = { inputPath: input, outputPath: path, limits };
  const pages = await workshop.runScript<number>('images/script.js', task);
  return { path, format: 'image', notices: pages > 1 ? [sliced(pages)] : [] };
}

function sliced(pages: number): Notice {
  const message = `The long picture was cut into ${pages} pages to keep it readable. Check the preview.`;
  return { code: 'image_sliced', message, names: [] };
}

import { withPdfium } from './pdfium.js';
import { type Picture, withPicture } from './render.js';

export interface DrawTask {
  readonly inputPath: string;
  /** From 1. */
  readonly pages: readonly number[];
  readonly longSidePx: number;
}

export function drawPages({ inputPath, pages, longSidePx }: DrawTask): Promise<Picture[]> {
  const keep = (picture: Picture): Picture => ({
    ...picture,
    pixels: new Uint8Array(picture.pixels),
  });
  return withPdfium((pdfium) => {
    const pdf = pdfium.open(inputPath);
    return pages.map((number) =>
      pdfium.withPage(pdf, number - 1, (page) => withPicture(pdfium, page, longSidePx, keep)),
    );
  });
}

import type { Limits } from '../conversion/draft.js';
import { Rejected, type Rejection, tooManyPages } from '../conversion/rejection.js';
import { isTooThin, pagesOf, type Size } from './picture.rules.js';

export const DAMAGED: Rejection = {
  code: 'damaged',
  message: 'The picture is damaged or incomplete. Save or download it again and upload that.',
};

/** In the words of V8, libvips, libjpeg, libpng, GLib's threads and Emscripten. */
const OUT_OF_MEMORY =
  /alloc(ate|ation)|bad_alloc|(out of|insufficient|not enough) memory|creating thread|\bOOM\b/i;

export function isOutOfMemory(error: unknown): boolean {
  return OUT_OF_MEMORY.test(String(error));
}

/** Judges by the size in the header, before anything is decoded. */
export function checkSize(size: Size, { maxPixels, maxPages }: Limits): void {
  const { width, height } = size;
  if (width * height > maxPixels) {
    const message =
      `The picture has ${width} × ${height} pixels, ${count(width * height)} in all, ` +
      `and the limit is ${count(maxPixels)}. Upload a smaller copy.`;
    throw new Rejected({ code: 'too_large', message });
  }
  if (isTooThin(size)) {
    const message =
      `The picture has ${width} × ${height} pixels and would print as a thin line. ` +
      'Crop it to the part that you need.';
    throw new Rejected({ code: 'unsupported_format', message });
  }
  if (pagesOf(size) > maxPages) throw new Rejected(tooManyPages(pagesOf(size), maxPages));
}

function count(pixels: number): string {
  return pixels.toLocaleString('en');
}

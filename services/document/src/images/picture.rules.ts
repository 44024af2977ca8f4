// Lengths are in pixels, with the picture upright.

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Rows of red, green and blue in sRGB, from the top. */
export interface Pixels extends Size {
  readonly data: Uint8Array;
}

export const CHANNELS = 3;

/** A3 at 300 dots to the inch. */
const MAX_SHORT_SIDE = 3_508;
const MAX_LONG_SIDE = 4_961;

/** The tallest phone screens are about 2.6 times as high as wide. */
const MAX_UNSLICED_RATIO = 3;
/** No screen is narrower. Slices of such a strip would be many pages of blur. */
const MIN_SLICED_WIDTH = 200;
/** On A4 this is a line 3 mm wide. */
const MAX_RATIO = 100;

function isLong({ width, height }: Size): boolean {
  return width >= MIN_SLICED_WIDTH && height > MAX_UNSLICED_RATIO * width;
}

export function isTooThin(size: Size): boolean {
  const { width, height } = size;
  return !isLong(size) && Math.max(width, height) > MAX_RATIO * Math.min(width, height);
}

/** The height of a page of A4's shape. */
export function pageHeightOf(width: number): number {
  return Math.round(width * Math.SQRT2);
}

export function pagesOf(size: Size): number {
  return isLong(size) ? Math.ceil(size.height / pageHeightOf(size.width)) : 1;
}

/** Without the pixels that no paper can show. */
export function keptSize(size: Size): Size {
  const { width, height } = size;
  const byLength = isLong(size) ? 1 : MAX_LONG_SIDE / Math.max(width, height);
  const scale = Math.min(1, byLength, MAX_SHORT_SIDE / Math.min(width, height));
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

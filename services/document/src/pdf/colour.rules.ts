export type Colouring = 'grey' | 'tinted' | 'colour';

/** Of 255, between a pixel's strongest and weakest channel. Black ink in CMYK reaches 5. */
const TINT_SPREAD = 6;
/** Below this lie the cast of scanned paper and the noise of JPEG. */
const COLOUR_SPREAD = 30;
/** About one full stop, at 50 dots to the inch. */
const MIN_COLOUR_PIXELS = 2;

/** The pixels have four bytes each: red, green, blue and one more. */
export function judgeColour(pixels: Uint8Array): Colouring {
  let tinted = false;
  let coloured = 0;
  for (let at = 0; at < pixels.length; at += 4) {
    const red = pixels[at] ?? 0;
    const green = pixels[at + 1] ?? 0;
    const blue = pixels[at + 2] ?? 0;
    if (red === green && green === blue) continue;
    const spread = Math.max(red, green, blue) - Math.min(red, green, blue);
    if (spread > COLOUR_SPREAD && ++coloured === MIN_COLOUR_PIXELS) return 'colour';
    tinted ||= spread > TINT_SPREAD;
  }
  return tinted ? 'tinted' : 'grey';
}

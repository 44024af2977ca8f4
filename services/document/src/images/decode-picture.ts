import sharp, { type Sharp, type SharpOptions } from 'sharp';
import type { Limits } from '../conversion/draft.js';
import { Rejected } from '../conversion/rejection.js';
import { heicToPng, isHeif } from './heic-to-png.js';
import { keptSize, type Pixels } from './picture.rules.js';
import { checkSize, DAMAGED, isOutOfMemory } from './refusals.js';

export interface Picture {
  readonly pixels: Pixels;
  /** It was compressed as a photo, so there are no exact pixels to preserve. */
  readonly lossy: boolean;
}

/** libjpeg only warns of these, as it does of the harmless quirks of phones' cameras. */
const LOST_DATA = /premature end|bad (Huffman|arithmetic) code|instead of RST|Inconsistent progr/i;
/** What libjpeg paints where the data has run out. */
const FILLER = 128;

/** Upright, on white, and no larger than paper can show. Of an animation, the first frame. */
export async function decodePicture(file: Buffer, limits: Limits): Promise<Picture> {
  const bytes = isHeif(file) ? await heicToPng(file, limits) : file;
  const { autoOrient: size, format } = await open(bytes).metadata().catch(refuse);
  checkSize(size, limits);

  const { width, height } = keptSize(size);
  const decode = (failOn: SharpOptions['failOn']): Promise<Buffer> =>
    open(bytes, { failOn, autoOrient: true })
      .flatten({ background: 'white' })
      .resize(width, height, { fit: 'fill', fastShrinkOnLoad: false })
      .toColourspace('srgb')
      .raw()
      .toBuffer();

  const data = await decode('warning')
    .catch(async (warning: unknown) => {
      const mayBeQuirk = format === 'jpeg' && !LOST_DATA.test(String(warning));
      if (!mayBeQuirk || (await endsInFiller(bytes))) throw warning;
      return decode('error');
    })
    .catch(refuse);
  return { pixels: { data, width, height }, lossy: format === 'jpeg' || isHeif(file) };
}

/** Our own limit on pixels applies, with its own message. */
function open(bytes: Buffer, options?: SharpOptions): Sharp {
  return sharp(bytes, { failOn: 'error', limitInputPixels: false, ...options });
}

/** libjpeg words only its first warning, so a quirk hides any loss that comes after it. */
async function endsInFiller(jpeg: Buffer): Promise<boolean> {
  const picture = open(jpeg, { ignoreIcc: true });
  const { width, height } = await picture.metadata();
  const corner = { left: width - 1, top: height - 1, width: 1, height: 1 };
  return (await picture.extract(corner).raw().toBuffer()).every((value) => value === FILLER);
}

function refuse(error: unknown): never {
  throw isOutOfMemory(error) ? error : new Rejected(DAMAGED);
}

import { readFile, writeFile } from 'node:fs/promises';
import { deflateSync } from 'node:zlib';
import { degrees, drawImage, PDFDocument, type PDFRef } from '@cantoo/pdf-lib';
import sharp from 'sharp';
import type { Limits } from '../conversion/draft.js';
import { Rejected, TOO_COMPLEX } from '../conversion/rejection.js';
import { decodePicture } from './decode-picture.js';
import { CHANNELS, type Pixels, type Size } from './picture.rules.js';
import { isOutOfMemory } from './refusals.js';
import { slice } from './slice.rules.js';

export interface PictureTask {
  readonly inputPath: string;
  readonly outputPath: string;
  readonly limits: Limits;
}

/** The long side of A4. The layout scales every page to the paper. */
const PAGE_POINTS = 842;
/** Colour is kept at full resolution, or red seals and small coloured type would blur. */
const JPEG = { quality: 88, chromaSubsampling: '4:4:4' };
/** Screenshots and drawings stay exact at about the size of a JPEG. Photos take five times that. */
const MAX_LOSSLESS_GROWTH = 2;

/** Returns the number of pages. They hold pixels only, so no EXIF or place is passed on. */
export async function pictureToPdf(task: PictureTask): Promise<number> {
  try {
    const { pixels, lossy } = await decodePicture(await readFile(task.inputPath), task.limits);
    const { page, slices } = slice(pixels);
    const pdf = await PDFDocument.create({ updateMetadata: false });
    for (const part of slices) addPage(pdf, page, part, await embed(pdf, part, lossy));
    await writeFile(task.outputPath, await pdf.save());
    return slices.length;
  } catch (error) {
    throw isOutOfMemory(error) ? new Rejected(TOO_COMPLEX) : error;
  }
}

async function embed(pdf: PDFDocument, pixels: Pixels, lossy: boolean): Promise<PDFRef> {
  const { data, width, height } = pixels;
  const raw = { width, height, channels: CHANNELS } as const;
  const jpeg = await sharp(data, { raw }).jpeg(JPEG).toBuffer();
  const exact = lossy ? undefined : deflateSync(data);
  const isExact = exact !== undefined && exact.length <= MAX_LOSSLESS_GROWTH * jpeg.length;

  return pdf.context.register(
    pdf.context.stream(isExact ? exact : jpeg, {
      Type: 'XObject',
      Subtype: 'Image',
      Width: width,
      Height: height,
      ColorSpace: 'DeviceRGB',
      BitsPerComponent: 8,
      Filter: isExact ? 'FlateDecode' : 'DCTDecode',
    }),
  );
}

/** A picture that is smaller than its page goes at the top, in the middle. */
function addPage(pdf: PDFDocument, size: Size, picture: Size, image: PDFRef): void {
  const scale = PAGE_POINTS / Math.max(size.width, size.height);
  const page = pdf.addPage([size.width * scale, size.height * scale]);
  page.pushOperators(
    ...drawImage(page.node.newXObject('Picture', image), {
      x: ((size.width - picture.width) / 2) * scale,
      y: (size.height - picture.height) * scale,
      width: picture.width * scale,
      height: picture.height * scale,
      rotate: degrees(0),
      xSkew: degrees(0),
      ySkew: degrees(0),
    }),
  );
}

import { crc32, deflateSync } from 'node:zlib';
import sharp from 'sharp';
import type { Limits } from '../conversion/draft.js';
import { Libheif } from './libheif.js';
import { checkSize } from './refusals.js';

/** A PNG's signature and header, which the profile must follow. */
const PNG_HEADER_BYTES = 33;
/** In ITU-T H.273. */
const DISPLAY_P3_PRIMARIES = 12;

export function isHeif(file: Buffer): boolean {
  return file.toString('latin1', 4, 8) === 'ftyp';
}

/**
 * sharp has no HEVC decoder, and takes a colour profile only from inside a file. libheif applies
 * the file's own rotation. The EXIF orientation only repeats that, and is left behind.
 */
export async function heicToPng(file: Buffer, limits: Limits): Promise<Buffer> {
  const heic = new Libheif(file);
  checkSize(heic.size, limits);

  const { data, stride, width, height } = heic.decode();
  const png = await sharp(data, {
    raw: { width: stride, height, channels: 4 },
    limitInputPixels: false,
  })
    .extract({ left: 0, top: 0, width, height })
    .png({ compressionLevel: 0 })
    .toBuffer();

  const profile =
    heic.iccProfile() ??
    (heic.primaries() === DISPLAY_P3_PRIMARIES ? await displayP3() : undefined);
  return profile ? withProfile(png, profile) : png;
}

async function displayP3(): Promise<Buffer | undefined> {
  const dot = sharp({ create: { width: 1, height: 1, channels: 3, background: 'white' } });
  return (await sharp(await dot.withIccProfile('p3').png().toBuffer()).metadata()).icc;
}

function withProfile(png: Buffer, profile: Uint8Array): Buffer {
  const type = Buffer.from('iCCP');
  const content = Buffer.concat([Buffer.from('icc\0\0'), deflateSync(profile)]);
  const chunk = [uint32(content.length), type, content, uint32(crc32(content, crc32(type)))];
  return Buffer.concat([
    png.subarray(0, PNG_HEADER_BYTES),
    ...chunk,
    png.subarray(PNG_HEADER_BYTES),
  ]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

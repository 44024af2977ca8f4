import { createRequire } from 'node:module';
import type { MainModule } from 'libheif-js/libheif-wasm/libheif.js';
import { Rejected, type Rejection, TOO_COMPLEX } from '../conversion/rejection.js';
import type { Size } from './picture.rules.js';
import { DAMAGED } from './refusals.js';

export interface Decoded extends Size {
  /** Red, green, blue and alpha. */
  readonly data: Uint8Array;
  /** The pixels in each row of the data, of which the last may be padding. */
  readonly stride: number;
}

// From libheif's headers.
const COLOURSPACE_RGB = 1;
const CHROMA_RGBA = 11;
const CHANNEL_INTERLEAVED = 10;
const STRICT_DECODING_OFFSET = 21;
const PRIMARIES_OFFSET = 4;
const ERROR_BYTES = 12;

const OTHER_CODING: Rejection = {
  code: 'unsupported_format',
  message: 'This HEIF picture is not coded as HEIC. Save it as a JPEG or PNG and upload that.',
};

/** By libheif's error code. Any other means damage. */
const REJECTIONS: Readonly<Record<number, Rejection>> = {
  4: OTHER_CODING,
  6: TOO_COMPLEX,
  11: OTHER_CODING,
};

/**
 * A file's primary picture, through libheif's C functions: its JavaScript wrapper paints missing
 * tiles green and drops the colour profile. Nothing is freed, since the process ends with the file.
 */
export class Libheif {
  private readonly api = createRequire(import.meta.url)('libheif-js/wasm-bundle') as MainModule;
  private readonly error = this.allocate(ERROR_BYTES);
  private readonly result = this.allocate(4);
  private readonly handle: number;

  constructor(file: Uint8Array) {
    const { api, error, result } = this;
    const context = api._heif_context_alloc();
    const start = this.allocate(file.length);
    this.bytesAt(start, file.length).set(file);
    api._heif_context_read_from_memory_without_copy(error, context, start, file.length, 0);
    this.check();
    api._heif_context_get_primary_image_handle(error, context, result);
    this.check();
    this.handle = this.numberAt(result);
  }

  /** Upright, as the header gives it. */
  get size(): Size {
    return {
      width: this.api._heif_image_handle_get_width(this.handle),
      height: this.api._heif_image_handle_get_height(this.handle),
    };
  }

  decode(): Decoded {
    const { api, error, handle, result } = this;
    const options = api._heif_decoding_options_alloc();
    this.bytesAt(options + STRICT_DECODING_OFFSET, 1).fill(1);
    api._heif_decode_image(error, handle, result, COLOURSPACE_RGB, CHROMA_RGBA, options);
    this.check();

    const image = this.numberAt(result);
    const width = api._heif_image_get_width(image, CHANNEL_INTERLEAVED);
    const height = api._heif_image_get_height(image, CHANNEL_INTERLEAVED);
    const start = api._heif_image_get_plane_readonly2(image, CHANNEL_INTERLEAVED, result);
    const rowBytes = this.numberAt(result);
    return { data: this.bytesAt(start, rowBytes * height), stride: rowBytes / 4, width, height };
  }

  iccProfile(): Uint8Array | undefined {
    const length = this.api._heif_image_handle_get_raw_color_profile_size(this.handle);
    if (length === 0) return undefined;
    const start = this.allocate(length);
    this.api._heif_image_handle_get_raw_color_profile(this.error, this.handle, start);
    this.check();
    return this.bytesAt(start, length).slice();
  }

  /** The number by which a file without a profile may name its gamut. */
  primaries(): number | undefined {
    this.api._heif_image_handle_get_nclx_color_profile(this.error, this.handle, this.result);
    if (this.numberAt(this.error) !== 0) return undefined;
    return this.numberAt(this.numberAt(this.result) + PRIMARIES_OFFSET);
  }

  private check(): void {
    const code = this.numberAt(this.error);
    if (code !== 0) throw new Rejected(REJECTIONS[code] ?? DAMAGED);
  }

  private allocate(length: number): number {
    const start = this.api._malloc(length);
    if (start === 0) throw new Rejected(TOO_COMPLEX);
    return start;
  }

  /** Valid until libheif's memory next grows. */
  private bytesAt(start: number, length: number): Uint8Array {
    return (this.api.HEAPU8 as Uint8Array).subarray(start, start + length);
  }

  private numberAt(address: number): number {
    return (this.api.HEAPU32 as Uint32Array)[address / 4] ?? 0;
  }
}

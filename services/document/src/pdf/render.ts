import { Rejected } from '../conversion/rejection.js';
import type { Handle, Pdfium } from './pdfium.js';
import { DAMAGED } from './tasks.js';

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and an unused byte for each pixel. */
  readonly pixels: Uint8Array;
}

const WHITE = 0xffffffff;
const RED_FIRST = 0x10;
const AS_PRINTED = 0x800;

/** Draws a page on white. The pixels are PDFium's own, and are gone when `look` returns. */
export function withPicture<T>(
  pdfium: Pdfium,
  page: Handle,
  longSidePx: number,
  look: (picture: Picture) => T,
): T {
  const { api } = pdfium;
  const size = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
  const scale = longSidePx / Math.max(...size);
  const [width = 1, height = 1] = size.map((side) => Math.max(Math.round(side * scale), 1));
  const bitmap = api.FPDFBitmap_Create(width, height, 0);
  if (!bitmap) throw new Rejected(DAMAGED);

  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
  api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, RED_FIRST | AS_PRINTED);
  const pixels = pdfium.bytesAt(api.FPDFBitmap_GetBuffer(bitmap), width * height * 4);
  const result = look({ width, height, pixels });
  api.FPDFBitmap_Destroy(bitmap);
  return result;
}

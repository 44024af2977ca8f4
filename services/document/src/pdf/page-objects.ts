import type { Handle, Pdfium } from './pdfium.js';

export const TEXT_OBJECT = 1;
export const IMAGE_OBJECT = 3;
export const FORM_OBJECT = 5;

const INVISIBLE = 3;

/** The topmost first. Those inside a form are left to the caller. */
export function* objectsOn({ api }: Pdfium, page: Handle): Generator<Handle> {
  for (let index = api.FPDFPage_CountObjects(page) - 1; index >= 0; index--) {
    yield api.FPDFPage_GetObject(page, index);
  }
}

/** As in the searchable layer of a scan. */
export function isInvisible({ api }: Pdfium, text: Handle): boolean {
  return api.FPDFTextObj_GetTextRenderMode(text) === INVISIBLE;
}

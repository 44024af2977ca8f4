import { FORM_OBJECT, isInvisible, objectsOn, TEXT_OBJECT } from './page-objects.js';
import type { Handle, Pdfium } from './pdfium.js';

const MAX_NAME_BYTES = 256;

/** The standard fonts, under the names that every PDF printer knows them by. */
const IN_EVERY_PRINTER =
  /^(Helvetica|Arial|Times|Times ?New ?Roman(PS)?|Courier|Courier ?New(PS)?|Symbol|ZapfDingbats)([-,]?(Roman|Bold|Italic|Oblique)){0,2}(MT)?$/;

const STYLE = /[-,](Regular|Bold|Italic|Oblique)+$/;

/** Gathers the fonts that visible text needs and the PDF does not carry. */
export class MissingFonts {
  readonly names = new Set<string>();
  private readonly buffer: Handle;

  constructor(private readonly pdfium: Pdfium) {
    this.buffer = pdfium.allocate(MAX_NAME_BYTES);
  }

  search(page: Handle): void {
    const { api } = this.pdfium;
    // A font's address is its own only while the page is open.
    const fonts = new Set<Handle>();
    const visit = (object: Handle): void => {
      const type = api.FPDFPageObj_GetType(object);
      if (type === TEXT_OBJECT && !isInvisible(this.pdfium, object)) {
        fonts.add(api.FPDFTextObj_GetFont(object));
      }
      if (type !== FORM_OBJECT) return;
      for (let index = api.FPDFFormObj_CountObjects(object) - 1; index >= 0; index--) {
        visit(api.FPDFFormObj_GetObject(object, index));
      }
    };
    for (const object of objectsOn(this.pdfium, page)) visit(object);

    for (const font of fonts) {
      if (api.FPDFFont_GetIsEmbedded(font)) continue;
      const name = this.nameOf(font);
      if (name !== undefined) this.names.add(name);
    }
  }

  /** A Type 3 font is drawn by the PDF itself, and has no name. */
  private nameOf(font: Handle): string | undefined {
    const size = this.pdfium.api.FPDFFont_GetBaseFontName(font, this.buffer, MAX_NAME_BYTES);
    if (size <= 1) return undefined;
    if (size > MAX_NAME_BYTES) return '';
    return fontNameOf(this.pdfium.bytesAt(this.buffer, size - 1));
  }
}

/** Without its style. Nothing for a standard font, which is never missing. */
export function fontNameOf(bytes: Uint8Array): string | undefined {
  // Chinese programs write the name in GBK, of which ASCII is a part.
  const name = new TextDecoder('gbk').decode(bytes);
  return IN_EVERY_PRINTER.test(name) ? undefined : name.replace(STYLE, '');
}

import { readFileSync, writeFileSync } from 'node:fs';
import {
  ParseSpeeds,
  PDFArray,
  PDFDict,
  PDFDocument,
  PDFHexString,
  PDFName,
  type PDFObject,
  PDFStream,
  PDFString,
} from '@cantoo/pdf-lib';
import { fontNameOf, MissingFonts } from './missing-fonts.js';
import { withPdfium } from './pdfium.js';

export interface UnreadableTask {
  /** A flattened PDF. */
  readonly inputPath: string;
  readonly scratchPath: string;
}

const MARK = 'Unreadable';
const BASE_FONT = PDFName.of('BaseFont');
const FONT_FILES = ['FontFile', 'FontFile2', 'FontFile3'].map((key) => PDFName.of(key));

/**
 * The missing fonts whose visible text is stored as that font's own glyph numbers, for which a
 * substitute would draw boxes or other characters.
 */
export async function findUnreadableFonts(task: UnreadableTask): Promise<string[]> {
  const pdf = await PDFDocument.load(readFileSync(task.inputPath), {
    parseSpeed: ParseSpeeds.Fastest,
    updateMetadata: false,
  });
  const fonts = pdf.context
    .enumerateIndirectObjects()
    .flatMap(([, object]) => dictionariesIn(object))
    .flatMap((dictionary) => numberedFontOf(dictionary) ?? []);

  // PDFium knows which fonts are seen but not their encodings, and two may share a name.
  const names = new Map<string, string>();
  for (const font of new Set(fonts)) {
    const baseFont = font.lookup(BASE_FONT);
    const name = baseFont instanceof PDFName ? fontNameOf(baseFont.asBytes()) : '';
    if (name === undefined) continue;
    const mark = `${MARK}${names.size}`;
    names.set(mark, name);
    font.set(BASE_FONT, PDFName.of(mark));
  }
  if (names.size === 0) return [];
  const plainly = { useObjectStreams: false, updateFieldAppearances: false };
  writeFileSync(task.scratchPath, await pdf.save({ ...plainly, objectsPerTick: Infinity }));

  const seen = await missingFontsOf(task.scratchPath);
  return seen.flatMap((mark) => names.get(mark) ?? []);
}

function missingFontsOf(path: string): Promise<string[]> {
  return withPdfium((pdfium) => {
    const pdf = pdfium.open(path);
    const fonts = new MissingFonts(pdfium);
    for (let index = 0; index < pdfium.api.FPDF_GetPageCount(pdf); index++) {
      pdfium.withPage(pdf, index, (page) => fonts.search(page));
    }
    return [...fonts.names];
  });
}

/** A font may be written inside a page's resources, and not as an object of its own. */
function dictionariesIn(object: PDFObject): PDFDict[] {
  if (object instanceof PDFStream) return dictionariesIn(object.dict);
  return object instanceof PDFDict ? [object, ...object.values().flatMap(dictionariesIn)] : [];
}

/** A composite font's inner font, if it has no file and its codes belong to no character set. */
function numberedFontOf(outer: PDFDict): PDFDict | undefined {
  if (!/^\/Identity-[HV]$/.test(nameAt(outer, 'Encoding'))) return undefined;
  const descendants = at(outer, 'DescendantFonts');
  const font = descendants instanceof PDFArray ? descendants.lookup(0) : undefined;
  if (!(font instanceof PDFDict)) return undefined;

  const descriptor = at(font, 'FontDescriptor');
  if (descriptor instanceof PDFDict && FONT_FILES.some((key) => descriptor.has(key))) {
    return undefined;
  }
  const ordering = at(at(font, 'CIDSystemInfo'), 'Ordering');
  const isText = ordering instanceof PDFString || ordering instanceof PDFHexString;
  return isText && ordering.decodeText() === 'Identity' ? font : undefined;
}

function at(object: PDFObject | undefined, key: string): PDFObject | undefined {
  return object instanceof PDFDict ? object.lookup(PDFName.of(key)) : undefined;
}

function nameAt(dictionary: PDFDict, key: string): string {
  const value = at(dictionary, key);
  return value instanceof PDFName ? value.asString() : '';
}

import { readFileSync } from 'node:fs';
import {
  ParseSpeeds,
  PDFArray,
  PDFDict,
  PDFDocument,
  PDFName,
  PDFNumber,
  type PDFPage,
  type PDFRef,
  PDFStream,
} from '@cantoo/pdf-lib';
import { Rejected } from '../conversion/rejection.js';
import type { Size } from '../layout/geometry.rules.js';
import { collectGarbage, type Pdfium, withPdfium } from './pdfium.js';
import { DAMAGED } from './tasks.js';

export interface Selection {
  readonly path: string;
  /** From 1, each once. */
  readonly pages: readonly number[];
}

/** A source page as an object that any side can draw. */
export interface Form extends Size {
  readonly ref: PDFRef;
}

const ANY_SIZE = 1_000;

/**
 * Brings the selected pages into one PDF as forms, in order. PDFium makes the forms, so that each
 * is upright, cropped and repaired just as in a preview. It cannot place them freely; pdf-lib can.
 */
export async function gather(
  selections: readonly Selection[],
  workPath: string,
): Promise<{ pdf: PDFDocument; forms: Form[] }> {
  await withPdfium((pdfium) => writeForms(pdfium, selections, workPath));
  collectGarbage();
  const options = { parseSpeed: ParseSpeeds.Fastest, updateMetadata: false };
  const pdf = await PDFDocument.load(readFileSync(workPath), options);
  return { pdf, forms: pdf.getPages().flatMap(formsOn) };
}

function writeForms(pdfium: Pdfium, selections: readonly Selection[], path: string): void {
  const { api } = pdfium;
  const joined = api.FPDF_CreateNewDocument();
  for (const selection of selections) {
    const source = pdfium.open(selection.path);
    const indexes = selection.pages.map((page) => page - 1);
    pdfium.append(joined, source, indexes);
    api.FPDF_CloseDocument(source);
  }
  // Two to a sheet, because with one PDFium only copies the pages.
  const sheets = api.FPDF_ImportNPagesToOne(joined, ANY_SIZE, ANY_SIZE, 2, 1);
  if (!sheets) throw new Rejected(DAMAGED);
  api.FPDF_CloseDocument(joined);
  pdfium.save(sheets, path);
}

function formsOn({ node, doc }: PDFPage): Form[] {
  const named = node.lookup(PDFName.Resources, PDFDict).lookup(PDFName.XObject, PDFDict).entries();
  // PDFium names them X1, X2 and so on.
  const numberOf = (name: PDFName): number => Number(name.asString().slice('/X'.length));
  return named
    .sort(([a], [b]) => numberOf(a) - numberOf(b))
    .map(([, ref]) => ({ ref: ref as PDFRef, ...sizeOf(doc.context.lookup(ref, PDFStream)) }));
}

function sizeOf({ dict }: PDFStream): Size {
  const { width, height } = dict.lookup(PDFName.of('BBox'), PDFArray).asRectangle();
  const across = dict.lookup(PDFName.of('Matrix'), PDFArray).lookup(0, PDFNumber).asNumber();
  return across === 0 ? { width: height, height: width } : { width, height };
}

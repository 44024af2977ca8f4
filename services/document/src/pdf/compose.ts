import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { appendPages, openPdf, savePdf, withPdfium } from './pdfium.js';
import type { Composed, ComposeTask, Rejection } from './tasks.js';

/** Joins converted PDFs in order, each with its copies collated. */
export function compose({ items, outputPath }: ComposeTask): Promise<Composed | Rejection> {
  return withPdfium((pdfium) => {
    const joined = pdfium.FPDF_CreateNewDocument();
    for (const { path, copies } of items) {
      const source = openPdf(pdfium, readFileSync(path));
      appendPages(pdfium, joined, source, copies);
      pdfium.FPDF_CloseDocument(source);
    }
    const pages = pdfium.FPDF_GetPageCount(joined);
    const pdf = savePdf(pdfium, joined);
    writeFileSync(outputPath, pdf);
    return { pages, sizeBytes: pdf.length, sha256: createHash('sha256').update(pdf).digest('hex') };
  });
}

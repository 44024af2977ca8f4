import { readFileSync } from 'node:fs';
import { appendPages, openPdf, savePdf, withPdfium } from './pdfium.js';
import type { SavedPdf, ComposeTask, Rejection } from './tasks.js';

/** Joins converted PDFs in order, each with its copies collated. */
export function compose({ items, outputPath }: ComposeTask): Promise<SavedPdf | Rejection> {
  return withPdfium((pdfium) => {
    const joined = pdfium.FPDF_CreateNewDocument();
    for (const { path, copies } of items) {
      const source = openPdf(pdfium, readFileSync(path));
      appendPages(pdfium, joined, source, copies);
      pdfium.FPDF_CloseDocument(source);
    }
    return savePdf(pdfium, joined, outputPath);
  });
}

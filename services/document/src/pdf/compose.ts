import { readFileSync } from 'node:fs';
import { appendPages, openPdf, savePdf, withPdfium } from './pdfium.js';
import type { SavedPdf, ComposeTask, Rejection } from './tasks.js';

/** Joins PDFs of our own making in order, each with its copies collated. */
export function compose({ sources, outputPath }: ComposeTask): Promise<SavedPdf | Rejection> {
  return withPdfium((pdfium) => {
    const joined = pdfium.FPDF_CreateNewDocument();
    for (const { path, copies, skip } of sources) {
      const source = openPdf(pdfium, readFileSync(path));
      appendPages(pdfium, joined, source, { copies, skip });
      pdfium.FPDF_CloseDocument(source);
    }
    return savePdf(pdfium, joined, outputPath);
  });
}

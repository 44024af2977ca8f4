import { withPdfium } from './pdfium.js';
import type { SavedPdf } from './tasks.js';

export interface CutTask {
  readonly inputPath: string;
  readonly outputPath: string;
  /** Of the input, from 1. */
  readonly pages: readonly number[];
  /** Of the output, from 1. */
  readonly blankPages: readonly number[];
}

/** Copies some pages of a print file to another. */
export function cut({ inputPath, outputPath, pages, blankPages }: CutTask): Promise<SavedPdf> {
  return withPdfium((pdfium) => {
    const { api } = pdfium;
    const rest = api.FPDF_CreateNewDocument();
    pdfium.append(
      rest,
      pdfium.open(inputPath),
      pages.map((page) => page - 1),
    );

    const sides = pdfium.withPage(rest, 0, (page) => [
      api.FPDF_GetPageWidthF(page),
      api.FPDF_GetPageHeightF(page),
    ]);
    for (const page of blankPages) {
      api.FPDF_ClosePage(api.FPDFPage_New(rest, page - 1, Math.min(...sides), Math.max(...sides)));
    }
    return pdfium.save(rest, outputPath);
  });
}

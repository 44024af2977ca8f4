import { readFileSync } from 'node:fs';
import { fileTypeFromBuffer } from 'file-type';
import {
  appendPages,
  type Handle,
  openPdf,
  type Pdfium,
  Rejected,
  savePdf,
  withPdfium,
} from './pdfium.js';
import { type SavedPdf, type ConvertTask, type Rejection, Rejections } from './tasks.js';

/** Readers look this far from each end for a PDF's first and last line. */
const MARGIN_BYTES = 1_024;

const DYNAMIC_XFA_FORM = 2;
const FLATTEN_FOR_PRINT = 1;
const FLATTEN_FAILED = 0;

/** Rewrites a PDF as bare pages: repaired, unencrypted, with forms and annotations drawn in. */
export async function convert(task: ConvertTask): Promise<SavedPdf | Rejection> {
  const bytes = readFileSync(task.inputPath);
  if (!(await isPdf(bytes))) return Rejections.notPdf;

  return withPdfium((pdfium) => {
    const source = openPdf(pdfium, bytes);
    const pages = pdfium.FPDF_GetPageCount(source);
    if (pages === 0 || isCutShort(pdfium, source, bytes)) return Rejections.damaged;
    if (pages > task.maxPages) return Rejections.tooManyPages(pages, task.maxPages);
    if (pdfium.FPDF_GetFormType(source) === DYNAMIC_XFA_FORM) return Rejections.dynamicForm;

    drawMissingAppearances(pdfium, source);
    // Flattening overlooks the size and fonts that a page inherits, which copying writes into it.
    const copy = pdfium.FPDF_CreateNewDocument();
    appendPages(pdfium, copy, source);
    flatten(pdfium, copy);
    return savePdf(pdfium, copy, task.outputPath);
  });
}

/** Stray bytes may come before the header, but an archive that holds a PDF is not one. */
async function isPdf(bytes: Buffer): Promise<boolean> {
  const start = bytes.subarray(0, MARGIN_BYTES);
  if (!start.includes('%PDF-')) return false;
  const type = await fileTypeFromBuffer(start);
  return type === undefined || type.ext === 'pdf';
}

/** PDFium would repair half a download too, and the customer would pay for blank pages. */
function isCutShort(pdfium: Pdfium, pdf: Handle, bytes: Buffer): boolean {
  const repaired = !pdfium.FPDF_DocumentHasValidCrossReferenceTable(pdf);
  return repaired && !bytes.includes('%%EOF', -MARGIN_BYTES);
}

/** Some fields and annotations store only a value, which PDFium draws as a viewer would. */
function drawMissingAppearances(pdfium: Pdfium, pdf: Handle): void {
  const form = pdfium.PDFiumExt_InitFormFillEnvironment(pdf, pdfium.PDFiumExt_OpenFormFillInfo());
  forEachPage(pdfium, pdf, (page) => {
    pdfium.FORM_OnAfterLoadPage(page, form);
    pdfium.FORM_OnBeforeClosePage(page, form);
  });
}

function flatten(pdfium: Pdfium, pdf: Handle): void {
  forEachPage(pdfium, pdf, (page) => {
    if (pdfium.FPDFPage_Flatten(page, FLATTEN_FOR_PRINT) === FLATTEN_FAILED) {
      throw new Rejected(Rejections.damaged);
    }
  });
}

function forEachPage(pdfium: Pdfium, pdf: Handle, visit: (page: Handle) => void): void {
  for (let index = 0; index < pdfium.FPDF_GetPageCount(pdf); index++) {
    const page = pdfium.FPDF_LoadPage(pdf, index);
    if (!page) throw new Rejected(Rejections.damaged);
    visit(page);
    pdfium.FPDF_ClosePage(page);
  }
}

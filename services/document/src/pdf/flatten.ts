import { Rejected, type Rejection, tooManyPages } from '../conversion/rejection.js';
import type { Colouring } from './colour.rules.js';
import { MissingFonts } from './missing-fonts.js';
import { type Handle, type Pdfium, withPdfium } from './pdfium.js';
import { readPart } from './read-part.js';
import { ColourSurvey } from './survey-colour.js';
import { DAMAGED, type FlatPdf } from './tasks.js';

export interface FlattenTask {
  readonly inputPath: string;
  readonly outputPath: string;
  readonly maxPages: number;
}

/** Readers look this far from the end for a PDF's last line. */
const MARGIN_BYTES = 1_024;

const DYNAMIC_XFA_FORM = 2;
const FLATTEN_FOR_PRINT = 1;
const FLATTEN_FAILED = 0;

/** How PDFium writes a layer. It has no function that lists them. */
const LAYER = '/Type/OCG';

const DYNAMIC_FORM: Rejection = {
  code: 'unsupported_format',
  message: 'This is an XFA form. Open it in Adobe Reader, print it to a PDF and upload that.',
};

/** Rewrites a PDF as bare pages: repaired, unencrypted, with forms and annotations drawn in. */
export function flatten(task: FlattenTask): Promise<FlatPdf> {
  return withPdfium((pdfium) => {
    const { api } = pdfium;
    const source = openWhole(pdfium, task);
    const indexes = Array.from({ length: api.FPDF_GetPageCount(source) }, (_, index) => index);

    const fonts = new MissingFonts(pdfium);
    const colour = new ColourSurvey(pdfium);
    const colourings: Colouring[] = [];
    function survey(page: Handle, index: number): void {
      fonts.search(page);
      colourings[index] = colour.of(page);
    }

    // Opening a page is most of the cost, so one without annotations is opened only here.
    const form = api.PDFiumExt_InitFormFillEnvironment(source, api.PDFiumExt_OpenFormFillInfo());
    const annotated = indexes.filter((index) =>
      pdfium.withPage(source, index, (page) => {
        const hasAnnotations = api.FPDFPage_GetAnnotCount(page) > 0;
        if (hasAnnotations) drawMissingAppearances(pdfium, page, form);
        else survey(page, index);
        return hasAnnotations;
      }),
    );

    // Flattening overlooks the size and fonts that a page inherits, which copying writes into it.
    const copy = api.FPDF_CreateNewDocument();
    pdfium.append(copy, source, indexes);
    for (const index of annotated) {
      const done = pdfium.withPage(copy, index, (page) =>
        api.FPDFPage_Flatten(page, FLATTEN_FOR_PRINT),
      );
      if (done === FLATTEN_FAILED) throw new Rejected(DAMAGED);
      pdfium.withPage(copy, index, (page) => survey(page, index));
    }

    const numbers = indexes.map((index) => index + 1);
    return {
      ...save(pdfium, copy, task.outputPath),
      colourPages: numbers.filter((page) => colourings[page - 1] === 'colour'),
      tintedPages: numbers.filter((page) => colourings[page - 1] !== 'grey'),
      missingFonts: [...fonts.names],
    };
  });
}

function openWhole(pdfium: Pdfium, { inputPath, maxPages }: FlattenTask): Handle {
  const { api } = pdfium;
  const pdf = pdfium.open(inputPath);
  const pages = api.FPDF_GetPageCount(pdf);
  // PDFium would repair half a download too, and the customer would pay for blank pages.
  const isCutShort =
    !api.FPDF_DocumentHasValidCrossReferenceTable(pdf) &&
    !readPart(inputPath, -MARGIN_BYTES, MARGIN_BYTES).includes('%%EOF');

  if (pages === 0 || isCutShort) throw new Rejected(DAMAGED);
  if (pages > maxPages) throw new Rejected(tooManyPages(pages, maxPages));
  if (api.FPDF_GetFormType(pdf) === DYNAMIC_XFA_FORM) throw new Rejected(DYNAMIC_FORM);
  return pdf;
}

/** Some fields and annotations store only a value, which PDFium draws as a viewer would. */
function drawMissingAppearances({ api }: Pdfium, page: Handle, form: Handle): void {
  api.FORM_OnAfterLoadPage(page, form);
  api.FORM_OnBeforeClosePage(page, form);
}

function save(
  pdfium: Pdfium,
  pdf: Handle,
  path: string,
): Pick<FlatPdf, 'pages' | 'sizeBytes' | 'layered'> {
  let layered = false;
  let tail = Buffer.alloc(0);
  const { pages, sizeBytes } = pdfium.save(pdf, path, (block) => {
    const joined = Buffer.concat([tail, block]);
    layered ||= joined.includes(LAYER);
    tail = joined.subarray(-LAYER.length);
  });
  return { pages, sizeBytes, layered };
}

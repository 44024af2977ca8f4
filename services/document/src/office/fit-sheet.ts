import type { Element } from '@xmldom/xmldom';
import { judgeFit, SMALLEST_PERCENT } from './fit.rules.js';
import { gaugeFor } from './gauge.rules.js';
import { childOf, elementsIn, ensureChild, isSetOn, numberOn } from './xml.js';

const LETTER = 1;
const A4 = 9;
const DEFAULT_MARGIN_INCHES = 0.75;
/** The most that LibreOffice takes. With no limit it may shrink a narrow sheet to save a page. */
const TRIAL_PAGES_TALL = 1_000;

/** Sets the sheet up for the trial print. Says whether its scale is ours to choose. */
export function gaugeSheet(sheet: Element, index: number): boolean {
  const setUp = setUpForA4(sheet);
  if (isSetUpByAuthor(sheet, setUp)) return false;

  fitToPages(sheet, 1, TRIAL_PAGES_TALL);
  const headers = ensureChild(sheet, 'headerFooter');
  for (const name of ['differentFirst', 'differentOddEven']) headers.removeAttribute(name);
  ensureChild(headers, 'oddHeader').textContent = gaugeFor(index);
  return true;
}

/** Sets the sheet up for A4, and says whether it had to be shrunk or turned. */
export function fitSheet(sheet: Element, percent = 100): boolean {
  const setUp = setUpForA4(sheet);
  const margins = childOf(sheet, 'pageMargins');
  const marginPt = (side: string): number => 72 * numberOn(margins, side, DEFAULT_MARGIN_INCHES);
  const fit = judgeFit({
    percent,
    marginsPt: marginPt('left') + marginPt('right'),
    landscape: setUp.getAttribute('orientation') === 'landscape',
  });
  if (!fit) return false;

  setUp.setAttribute('orientation', fit.landscape ? 'landscape' : 'portrait');
  if (fit.pagesWide) fitToPages(sheet, fit.pagesWide, 0);
  else setUp.setAttribute('scale', String(SMALLEST_PERCENT));
  return true;
}

function setUpForA4(sheet: Element): Element {
  const setUp = ensureChild(sheet, 'pageSetup');
  // Letter is what a workbook gets from a computer that never met a printer.
  if (numberOn(setUp, 'paperSize', LETTER) === LETTER) setUp.setAttribute('paperSize', String(A4));
  setUp.removeAttribute('usePrinterDefaults');
  return setUp;
}

function isSetUpByAuthor(sheet: Element, setUp: Element): boolean {
  const breaks = childOf(sheet, 'colBreaks');
  return (
    // A chart that has a sheet to itself fills one page.
    sheet.localName === 'chartsheet' ||
    isSetOn(elementsIn(sheet, 'pageSetUpPr')[0], 'fitToPage') ||
    numberOn(setUp, 'scale', 100) !== 100 ||
    numberOn(setUp, 'paperSize', A4) !== A4 ||
    (breaks !== undefined && elementsIn(breaks, 'brk').length > 0)
  );
}

/** LibreOffice shrinks to fit, and never enlarges. 0 is any number of pages. */
function fitToPages(sheet: Element, wide: number, tall: number): void {
  ensureChild(ensureChild(sheet, 'sheetPr'), 'pageSetUpPr').setAttribute('fitToPage', '1');
  const setUp = ensureChild(sheet, 'pageSetup');
  setUp.setAttribute('fitToWidth', String(wide));
  setUp.setAttribute('fitToHeight', String(tall));
}

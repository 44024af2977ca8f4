import { type Element, XMLSerializer } from '@xmldom/xmldom';
import { columnNumber, judgeFit } from './fit.rules.js';
import { childOf, elementsIn, ensureChild, isSetOn, numberOn, parseXml } from './xml.js';

const LETTER = 1;
const A4 = 9;
const LAST_COLUMN = 16_384;
/** Widths are in digits of the workbook's font, which are 7 or 8 pixels at 96 to the inch. */
const DIGIT_PT = 5.6;
const DEFAULT_COLUMN_DIGITS = 9;
const DEFAULT_MARGIN_INCHES = 0.75;

/** The cells can be hundreds of megabytes, so they are set aside and never parsed. */
const CELLS = /(?<=<(?:\w+:)?sheetData>)[^]*(?=<\/(?:\w+:)?sheetData>)/;
const PLACEHOLDER = '<cells/>';
/** A cell that is not empty. */
const FILLED_CELL = /<(?:\w+:)?c [^>]*?\br="([A-Z]+)\d+"[^>]*(?<!\/)>(?!<\/)/g;

/** Returns the sheet's XML, set up for A4 and, unless its author did so, for the page's width. */
export function fitSheet(text: string, printArea?: string): { xml: string; isNoticeable: boolean } {
  const cells = CELLS.exec(text)?.[0] ?? '';
  const sheet = parseXml(text.replace(CELLS, PLACEHOLDER));
  const setUp = ensureChild(sheet, 'pageSetup');
  // Letter is what a workbook gets from a computer that never met a printer.
  if (numberOn(setUp, 'paperSize', LETTER) === LETTER) setUp.setAttribute('paperSize', String(A4));
  setUp.removeAttribute('usePrinterDefaults');

  const margins = childOf(sheet, 'pageMargins');
  const marginPt = (side: string): number => 72 * numberOn(margins, side, DEFAULT_MARGIN_INCHES);
  const fit = isSetUpByAuthor(sheet, setUp)
    ? undefined
    : judgeFit({
        widthPt: widthOf(sheet, printedColumns(sheet, cells, printArea)),
        marginsPt: marginPt('left') + marginPt('right'),
        landscape: setUp.getAttribute('orientation') === 'landscape',
      });
  if (fit) {
    ensureChild(ensureChild(sheet, 'sheetPr'), 'pageSetUpPr').setAttribute('fitToPage', '1');
    setUp.setAttribute('fitToWidth', String(fit.pagesWide));
    setUp.setAttribute('fitToHeight', '0');
    setUp.setAttribute('orientation', fit.landscape ? 'landscape' : 'portrait');
  }

  const xml = new XMLSerializer().serializeToString(sheet).replace(PLACEHOLDER, () => cells);
  return { xml, isNoticeable: fit?.isNoticeable ?? false };
}

function isSetUpByAuthor(sheet: Element, setUp: Element): boolean {
  const breaks = childOf(sheet, 'colBreaks');
  return (
    isSetOn(elementsIn(sheet, 'pageSetUpPr')[0], 'fitToPage') ||
    numberOn(setUp, 'scale', 100) !== 100 ||
    numberOn(setUp, 'paperSize', A4) !== A4 ||
    (breaks !== undefined && elementsIn(breaks, 'brk').length > 0)
  );
}

function printedColumns(sheet: Element, cells: string, printArea = ''): [number, number] {
  const [, from, to] = /!\$?([A-Z]+)\$?\d*:\$?([A-Z]+)/.exec(printArea) ?? [];
  if (from && to) return [columnNumber(from), columnNumber(to)];

  const merges = elementsIn(sheet, 'mergeCell').map((merge) => merge.getAttribute('ref') ?? '');
  const columns = new Set(merges.map((ref) => /:([A-Z]+)/.exec(ref)?.[1] ?? 'A'));
  for (const [, column = 'A'] of cells.matchAll(FILLED_CELL)) columns.add(column);
  return [1, Math.max(0, ...Array.from(columns, columnNumber))];
}

function widthOf(sheet: Element, [first, last]: [number, number]): number {
  const usual = numberOn(childOf(sheet, 'sheetFormatPr'), 'defaultColWidth', DEFAULT_COLUMN_DIGITS);
  const digits = Array<number>(Math.min(last, LAST_COLUMN)).fill(usual);
  for (const column of elementsIn(sheet, 'col')) {
    const width = isSetOn(column, 'hidden') ? 0 : numberOn(column, 'width', usual);
    digits.fill(width, numberOn(column, 'min', 1) - 1, numberOn(column, 'max', 0));
  }
  return DIGIT_PT * digits.slice(first - 1).reduce((sum, width) => sum + width, 0);
}

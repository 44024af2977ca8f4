export interface SheetSetUp {
  /** Of the columns that print, in points. */
  readonly widthPt: number;
  /** Left and right together. */
  readonly marginsPt: number;
  readonly landscape: boolean;
}

export interface Fit {
  readonly landscape: boolean;
  readonly pagesWide: number;
  /** Whether the customer will see a difference. */
  readonly isNoticeable: boolean;
}

const A4_PT = { upright: 595, landscape: 842 };
/** A width is only estimated, since it depends on the workbook's font. */
const SURELY_FITS = 0.85;
/** Shrinking by less than this is better than turning the paper. */
const TURN_BELOW = 0.8;
/** Text of 11 points comes to 4.4. A wider sheet is spread over more pages. */
const SMALLEST_SCALE = 0.4;

/** Nothing for a sheet that fits as it is. LibreOffice shrinks to fit, and never enlarges. */
export function judgeFit({ widthPt, marginsPt, landscape }: SheetSetUp): Fit | undefined {
  const roomPt = (turned: boolean): number =>
    Math.max((turned ? A4_PT.landscape : A4_PT.upright) - marginsPt, 1);
  if (widthPt <= SURELY_FITS * roomPt(landscape)) return undefined;

  const turned = landscape || roomPt(false) / widthPt < TURN_BELOW;
  const pagesWide = Math.ceil((SMALLEST_SCALE * widthPt) / roomPt(turned));
  return { landscape: turned, pagesWide, isNoticeable: widthPt > roomPt(landscape) };
}

/** From 1 for A. */
export function columnNumber(letters: string): number {
  return Array.from(letters).reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0);
}

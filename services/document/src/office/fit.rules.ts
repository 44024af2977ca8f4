export interface SheetSetUp {
  /** The scale at which it is one page wide, as its author turned it. At most 100. */
  readonly percent: number;
  /** Left and right together. */
  readonly marginsPt: number;
  readonly landscape: boolean;
}

export interface Fit {
  readonly landscape: boolean;
  /** Nothing for a sheet that is too wide to measure, which gets the smallest scale. */
  readonly pagesWide?: number;
}

const A4_PT = { upright: 595, landscape: 842 };
/** Shrinking by less than this is better than turning the paper. */
const TURN_BELOW_PERCENT = 80;
/** Text of 11 points comes to 4.4. A wider sheet is spread over more pages. */
export const SMALLEST_PERCENT = 40;
/** LibreOffice stops shrinking once it is this far, however wide the sheet. */
const LEAST_MEASURED_PERCENT = 10;

/** Nothing for a sheet that fits as it is. */
export function judgeFit({ percent, marginsPt, landscape }: SheetSetUp): Fit | undefined {
  if (percent >= 100) return undefined;
  if (percent <= LEAST_MEASURED_PERCENT) return { landscape: true };

  const roomPt = (turned: boolean): number =>
    Math.max((turned ? A4_PT.landscape : A4_PT.upright) - marginsPt, 1);
  const turned = landscape || percent < TURN_BELOW_PERCENT;
  const onOnePage = percent * (roomPt(turned) / roomPt(landscape));
  return { landscape: turned, pagesWide: Math.ceil(SMALLEST_PERCENT / onOnePage) };
}

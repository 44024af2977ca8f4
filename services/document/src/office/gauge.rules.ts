// Only LibreOffice knows how far a sheet's charts, borders and overflowing text reach. So a trial
// print has each sheet one page wide, under a header that shrinks with it and so shows the scale.

const FONT_PT = 20;
/** Every letter of the font is 0.6 of its size wide. */
const LETTER_PT = 0.6 * FONT_PT;
const GAUGE = /<word xMin="([\d.]+)" \S+ xMax="([\d.]+)" \S+>(gauge_of_(\d+))</g;

/** In Excel's codes for a header. */
export function gaugeFor(sheetIndex: number): string {
  return `&L&"Liberation Mono,Regular"&${FONT_PT}gauge_of_${sheetIndex}`;
}

/** Each sheet's scale in percent, by its index, from what `pdftotext -bbox` says of the trial. */
export function readGauges(boxes: string): Map<number, number> {
  const percents = new Map<number, number>();
  for (const [, left, right, word = '', sheetIndex] of boxes.matchAll(GAUGE)) {
    const scale = (Number(right) - Number(left)) / (word.length * LETTER_PT);
    percents.set(Number(sheetIndex), Math.round(100 * scale));
  }
  return percents;
}

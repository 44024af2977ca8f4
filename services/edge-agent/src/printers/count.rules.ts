import type { Ticket } from './printer.rules.js';

// A customer pays for printed sides, on sheets that have come out. A printer counts in one of three
// ways, and does not say which: the file's pages; those and the empty back of a last odd sheet; or
// printed sides alone.

/** How a file lies on its sheets. */
export interface Layout {
  /** Printed sides. */
  readonly impressions: number;
  readonly ticket: Pick<Ticket, 'duplex'>;
  /** The file's further pages, from 1: empty backs, and never its last page. */
  readonly blankPages: readonly number[];
}

export function pagesOf({ impressions, blankPages }: Layout): number {
  return impressions + blankPages.length;
}

/** Whether some printer would give this count for the whole file. */
export function isWholeCount(layout: Layout, count: number): boolean {
  return [layout.impressions, pagesOf(layout), facesOf(layout)].includes(count);
}

/** The least that a count can mean, however the printer counts. It never falls as the count rises. */
export function sidesSurelyOut(layout: Layout, count: number): number {
  // A sheet whose back is not finished is still in the printer.
  const onWholeSheets = layout.ticket.duplex ? count - (count % 2) : count;
  return sidesAmong(layout, onWholeSheets);
}

/** Each number of printed sides that a stopped job's count can mean, least first. None if it is too high. */
export function readCount(layout: Layout, count: number): number[] {
  if (count > facesOf(layout)) return [];
  const readings = [sidesSurelyOut(layout, count)];
  if (count === pagesOf(layout)) readings.push(layout.impressions);
  if (count <= layout.impressions) readings.push(readWithoutBlanks(layout, count));
  return [...new Set(readings)];
}

function readWithoutBlanks(layout: Layout, sides: number): number {
  const blanks = new Set(layout.blankPages);
  let page = sides;
  for (const blank of [...blanks].sort((a, b) => a - b)) if (blank <= page) page++;
  const isFront = layout.ticket.duplex && page % 2 === 1;
  const awaitsBack = isFront && page < pagesOf(layout) && !blanks.has(page + 1);
  return awaitsBack ? sides - 1 : sides;
}

/** The file's pages, and the back that a last odd sheet has all the same. */
function facesOf(layout: Layout): number {
  const pages = pagesOf(layout);
  return layout.ticket.duplex ? pages + (pages % 2) : pages;
}

function sidesAmong(layout: Layout, firstPages: number): number {
  const pages = Math.min(firstPages, pagesOf(layout));
  return pages - layout.blankPages.filter((blank) => blank <= pages).length;
}

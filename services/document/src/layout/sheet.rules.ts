import { type Run, sidesOf } from './run.rules.js';

/** How a file's pages fall on paper. Pages and sides are counted from 1. */
export interface Paging {
  readonly duplex: boolean;
  /** Printed sides. */
  readonly impressions: number;
  /** The empty backs of sheets, but for the last, which needs no page. */
  readonly blankPages: readonly number[];
}

export interface Plan extends Paging {
  /** The printed sides that have colour. */
  readonly colourSides: readonly number[];
}

/** The rest of a file. */
export interface Cut extends Paging {
  /** The whole file's pages that hold its printed sides. */
  readonly pages: readonly number[];
}

/** Without listing them, so that any number of copies is quickly refused. */
export function countSides(runs: readonly Run[]): number {
  return runs.reduce((sum, run) => sum + sidesOf(run).length * run.copies, 0);
}

/** A print in which no sheet would have a back is one-sided, whatever was asked for. */
export function planOf(runs: readonly Run[], ticket: { colour: boolean; duplex: boolean }): Plan {
  const { colour } = ticket;
  const duplex = ticket.duplex && runs.some((run) => sidesOf(run).length > 1);
  const blankPages: number[] = [];
  const colourSides: number[] = [];
  let impressions = 0;
  for (const run of runs) {
    const sides = sidesOf(run);
    for (let copy = 0; copy < run.copies; copy++) {
      const pages = impressions + blankPages.length;
      if (duplex && pages % 2 === 1) blankPages.push(pages + 1);
      for (const cells of sides) {
        impressions++;
        if (colour && cells.some((cell) => cell.colour)) colourSides.push(impressions);
      }
    }
  }
  return { duplex, impressions, blankPages, colourSides };
}

export function pagesIn({ impressions, blankPages }: Paging): number {
  return impressions + blankPages.length;
}

export function sheetsIn(paging: Paging): number {
  return Math.ceil(pagesIn(paging) / (paging.duplex ? 2 : 1));
}

/** Leaves out the first printed sides. A back whose front is gone gets a sheet to itself. */
export function cutOf(whole: Paging, skip: number): Cut {
  const { duplex } = whole;
  const blanks = new Set(whole.blankPages);
  const all = Array.from({ length: pagesIn(whole) }, (_, index) => index + 1);
  const pages = all.filter((page) => !blanks.has(page)).slice(skip);

  const blankPages: number[] = [];
  pages.forEach((page, printed) => {
    const next = printed + blankPages.length + 1;
    if (duplex && page % 2 === 1 && next % 2 === 0) blankPages.push(next);
  });
  return { duplex, impressions: pages.length, blankPages, pages };
}

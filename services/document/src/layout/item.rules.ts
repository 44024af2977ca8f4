import { type Fields, type PrintItem, Refusal } from '#libs/contracts';
import { readPages } from './page-range.rules.js';
import type { Cell, Crop, Run } from './run.rules.js';

type Item = Fields<PrintItem>;

/** What is known of a document that is ready. */
export interface Source {
  readonly id: string;
  readonly name: string;
  readonly format: string;
  readonly pages: number;
  readonly colourPages: readonly number[];
  readonly tintedPages: readonly number[];
}

const MAX_ITEMS = 50;
const PAGES_PER_SHEET = [1, 2, 4] as const;
/** A client's fractions may add up to a hair over 1. */
const CROP_SLACK = 1e-3;
const SMALLEST_CROP = 0.01;

export function checkItems(items: readonly Item[]): Refusal | undefined {
  if (items.length === 0 || items.length > MAX_ITEMS) {
    return Refusal.invalid('invalid_items', `A print needs 1 to ${MAX_ITEMS} documents.`);
  }
  if (items.some(({ copies }) => copies < 1)) {
    return Refusal.invalid('invalid_items', 'Each document needs at least one copy.');
  }
  return undefined;
}

export function documentIdsOf(items: readonly Item[]): string[] {
  const ids = items.flatMap(({ documentId, idCard }) => [documentId, idCard?.backDocumentId]);
  return [...new Set(ids.filter((id) => id !== undefined))];
}

/**
 * Neighbouring items of one page each are joined where that saves paper, so that two invoices share
 * a side and photos of homework go back to back, unless the later one asks for a new sheet.
 */
export function runsOf(
  items: readonly Item[],
  sourceOf: (id: string) => Source,
  duplex: boolean,
): Run[] | Refusal {
  const runs: Run[] = [];
  let joinable: Run | undefined;
  for (const item of items) {
    const run = runOf(item, sourceOf);
    if (run instanceof Refusal) return run;

    const isLoose = run.cells.length === 1 && (duplex || run.arrangement !== 1);
    if (item.newSheet) joinable = undefined;
    if (isLoose && joinable?.arrangement === run.arrangement && joinable.copies === run.copies) {
      joinable = { ...run, cells: [...joinable.cells, ...run.cells] };
      runs.splice(-1, 1, joinable);
    } else {
      joinable = isLoose ? run : undefined;
      runs.push(run);
    }
  }
  return runs;
}

function runOf(item: Item, sourceOf: (id: string) => Source): Run | Refusal {
  const { copies, idCard, pagesPerSheet = 1 } = item;
  const source = sourceOf(item.documentId);
  const pages = readPages(item.pages ?? '', source.pages, source.name);
  if (pages instanceof Refusal) return pages;
  const cells = pages.map((page) => cellOf(source, page));

  const arrangement = PAGES_PER_SHEET.find((count) => count === pagesPerSheet);
  if (!arrangement) return Refusal.invalid('invalid_items', 'A side holds 1, 2 or 4 pages.');
  if (!idCard) return { arrangement, cells, copies };
  if (arrangement !== 1) return badCard('An ID card is printed at true size, one to a sheet.');

  const back = idCard.backDocumentId === undefined ? undefined : sourceOf(idCard.backDocumentId);
  const faces = back ? [...cells, cellOf(back, 1)] : cells;
  if (faces.length !== 2 || (back && back.pages !== 1)) {
    return badCard(
      'An ID card needs two pictures: two pages of one document, or one of each of two.',
    );
  }
  const crops = [idCard.frontCrop, idCard.backCrop];
  if (!crops.every(isInside)) return badCard('A crop must be a part of its picture.');
  const cropped = faces.map((face, index) => ({ ...face, crop: plain(crops[index]) }));
  return { arrangement: 'card', cells: cropped, copies };
}

function cellOf({ id, format, colourPages, tintedPages }: Source, page: number): Cell {
  const [colour, tinted] = [colourPages.includes(page), tintedPages.includes(page)];
  return { documentId: id, page, colour, tinted, picture: format === 'image' };
}

function isInside(crop: Crop | undefined): boolean {
  if (!crop) return true;
  const fits = (start: number, length: number): boolean =>
    start >= 0 && length >= SMALLEST_CROP && start + length <= 1 + CROP_SLACK;
  return fits(crop.left, crop.width) && fits(crop.top, crop.height);
}

function plain(crop: Crop | undefined): Crop | undefined {
  return crop && { left: crop.left, top: crop.top, width: crop.width, height: crop.height };
}

function badCard(message: string): Refusal {
  return Refusal.invalid('invalid_id_card', message);
}

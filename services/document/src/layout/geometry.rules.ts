import type { Arrangement, Crop } from './run.rules.js';

// Lengths are in points, from the bottom left corner, as in a PDF.

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Size {
  readonly x: number;
  readonly y: number;
}

export type Matrix = readonly [number, number, number, number, number, number];

const MM = 72 / 25.4;

export const PAPERS = {
  A4: { width: 210 * MM, height: 297 * MM },
  A3: { width: 297 * MM, height: 420 * MM },
} as const satisfies Record<string, Size>;

export type Paper = keyof typeof PAPERS;

/** ID-1 in ISO/IEC 7810, which China's resident identity card follows. */
const CARD: Size = { width: 85.6 * MM, height: 54 * MM };
/** How far a picture's shape may be from a card's. An uncropped 3:2 photo is 5.4% from it. */
const CARD_TOLERANCE = 0.04;

/** Printers leave about 4.2 mm at each edge. */
const MARGIN = 5 * MM;
/** Programs round a paper's size differently. */
const SAME_SIZE = 2 * MM;

export function isPaper(name: string): name is Paper {
  return Object.hasOwn(PAPERS, name);
}

function isLandscape({ width, height }: Size): boolean {
  return width > height;
}

/** Whether the sheet is held sideways, so that most of these pages are upright and largest. */
export function isSideways(arrangement: Arrangement, pages: readonly Size[]): boolean {
  if (arrangement === 'card') return false;
  const mostlyLandscape = pages.filter(isLandscape).length > pages.length / 2;
  return arrangement === 2 ? !mostlyLandscape : mostlyLandscape;
}

/** The places on a sheet as it is held, in reading order. */
export function slotsOf(arrangement: Arrangement, paper: Size, sideways: boolean): Box[] {
  const sheet = sideways ? turned(paper) : paper;
  const columns = arrangement === 4 || (arrangement === 2 && sideways) ? 2 : 1;
  const rows = (arrangement === 'card' ? 2 : arrangement) / columns;
  const [width, height] = [sheet.width / columns, sheet.height / rows];
  return Array.from({ length: columns * rows }, (_, index) => ({
    x: (index % columns) * width,
    y: sheet.height - (Math.floor(index / columns) + 1) * height,
    width,
    height,
  }));
}

/** From a sheet held sideways to the paper, which is always fed upright. */
export function sidewaysMatrix(paper: Size): Matrix {
  return [0, 1, -1, 0, paper.width, 0];
}

export function cropBox({ width, height }: Size, crop?: Crop): Box {
  if (!crop) return { x: 0, y: 0, width, height };
  const [x, y] = [crop.left * width, (1 - crop.top - crop.height) * height];
  return { x, y, width: crop.width * width, height: crop.height * height };
}

/**
 * As large as fits, in the middle, and turned if that makes it larger. A page that was made for
 * this paper has margins of its own, and keeps its size.
 */
export function fit(page: Box, slot: Box, needsMargin: boolean): Matrix {
  const turn = page.width !== page.height && isLandscape(page) !== isLandscape(slot);
  const { width, height } = turn ? turned(page) : page;
  const misfit = Math.max(Math.abs(width - slot.width), Math.abs(height - slot.height));
  const margins = needsMargin || misfit > SAME_SIZE ? 2 * MARGIN : 0;
  const scale = Math.min((slot.width - margins) / width, (slot.height - margins) / height);
  return onto(page, centred({ width: width * scale, height: height * scale }, slot), turn);
}

/** At a card's true size, or nothing if the picture is not of the card alone. */
export function fitCard(face: Box, slot: Box): Matrix | undefined {
  const turn = !isLandscape(face);
  const { width, height } = turn ? turned(face) : face;
  const error = Math.abs(width / height / (CARD.width / CARD.height) - 1);
  return error <= CARD_TOLERANCE ? onto(face, centred(CARD, slot), turn) : undefined;
}

function turned({ width, height }: Size): Size {
  return { width: height, height: width };
}

function centred({ width, height }: Size, slot: Box): Box {
  const [x, y] = [slot.x + (slot.width - width) / 2, slot.y + (slot.height - height) / 2];
  return { x, y, width, height };
}

/** A turn is a quarter, anticlockwise. */
function onto(from: Box, to: Box, turn: boolean): Matrix {
  if (!turn) {
    const [across, up] = [to.width / from.width, to.height / from.height];
    return [across, 0, 0, up, to.x - from.x * across, to.y - from.y * up];
  }
  const [across, up] = [to.width / from.height, to.height / from.width];
  return [0, up, -across, 0, to.x + to.width + from.y * across, to.y - from.x * up];
}

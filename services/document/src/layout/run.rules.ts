/** A part of a page, in fractions of its width and height from its top left corner. */
export interface Crop {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** One page of a document, wherever it is printed. */
export interface Cell {
  readonly documentId: string;
  /** From 1. */
  readonly page: number;
  readonly colour: boolean;
  readonly tinted: boolean;
  /** It reaches its own edges, which a printer cannot. */
  readonly picture: boolean;
  readonly crop?: Crop;
}

export type Arrangement = 1 | 2 | 4 | 'card';

/** Pages that follow one another on the paper. Each copy of them starts on a new sheet. */
export interface Run {
  readonly arrangement: Arrangement;
  readonly cells: readonly Cell[];
  readonly copies: number;
}

/** The cells of each side of one copy. */
export function sidesOf({ arrangement, cells }: Run): Cell[][] {
  const each = arrangement === 'card' ? 2 : arrangement;
  const count = Math.ceil(cells.length / each);
  return Array.from({ length: count }, (_, side) => cells.slice(side * each, (side + 1) * each));
}

// What crosses between the service and its worker threads.
import type { Rejection } from '../conversion/rejection.js';

export interface WorkerData {
  readonly memoryBytes: number;
}

export interface SavedPdf {
  readonly pages: number;
  readonly sizeBytes: number;
  readonly sha256: string;
}

export interface FlatPdf {
  readonly pages: number;
  readonly sizeBytes: number;
  /** Pages, from 1, that a person would call coloured. They cost the colour price. */
  readonly colourPages: readonly number[];
  /** Pages with the faintest colour, which a black-and-white print must turn grey. */
  readonly tintedPages: readonly number[];
  readonly missingFonts: readonly string[];
  /** It has optional content, some of which may be meant to stay hidden. */
  readonly layered: boolean;
}

export const DAMAGED: Rejection = {
  code: 'damaged',
  message: 'The PDF is damaged or incomplete. Download or export it again and upload that.',
};

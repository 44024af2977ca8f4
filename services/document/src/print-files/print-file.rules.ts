import { Refusal } from '#libs/contracts';
import { formatLimit } from '../text.rules.js';

const MAX_ITEMS = 50;

export const FILE_NOT_FOUND = Refusal.notFound('file_not_found', 'There is no such print file.');

export interface FrozenFile {
  readonly fileId: string;
  readonly sha256: string;
  readonly impressions: number;
  readonly blankPages: readonly number[];
  readonly colourSides: readonly number[];
  readonly sheets: number;
}

export interface Item {
  readonly documentId: string;
  readonly copies: number;
}

/** An item, with what is known of its document. */
export interface Part {
  readonly copies: number;
  readonly name: string;
  readonly pages: number | null;
  readonly pdfBytes: number | null;
  readonly refusalMessage: string | null;
}

export interface Limits {
  readonly maxPrintFileSides: number;
  readonly maxPrintFileBytes: number;
}

export function checkItems(items: readonly Item[]): Refusal | undefined {
  if (items.length === 0 || items.length > MAX_ITEMS) {
    return Refusal.invalid('invalid_items', `A print needs 1 to ${MAX_ITEMS} documents.`);
  }
  if (items.some(({ copies }) => copies < 1)) {
    return Refusal.invalid('invalid_items', 'Each document needs at least one copy.');
  }
  return undefined;
}

export function countSides(parts: readonly Part[], limits: Limits): number | Refusal {
  let sides = 0;
  let sizeBytes = 0;
  for (const { copies, name, pages, pdfBytes, refusalMessage } of parts) {
    if (refusalMessage !== null) {
      return Refusal.conflict('document_refused', `"${name}" cannot be printed. ${refusalMessage}`);
    }
    if (pages === null || pdfBytes === null) {
      return Refusal.conflict(
        'document_not_ready',
        `"${name}" is not ready: it is still being uploaded or converted.`,
      );
    }
    sides += pages * copies;
    // Copies share their content.
    sizeBytes += pdfBytes;
  }
  if (sides > limits.maxPrintFileSides) {
    return Refusal.tooLarge(
      'too_large',
      `The print has ${sides} sides and the limit is ${limits.maxPrintFileSides}. Order it in parts.`,
    );
  }
  return checkSize(sizeBytes, limits) ?? sides;
}

export function checkCut({ impressions }: FrozenFile, skip: number): Refusal | undefined {
  if (skip >= 1 && skip < impressions) return undefined;
  const message = `A cut drops at least one side and keeps one, so it cannot drop ${skip} of ${impressions}.`;
  return Refusal.invalid('invalid_cut', message);
}

export function checkSize(sizeBytes: number, { maxPrintFileBytes }: Limits): Refusal | undefined {
  if (sizeBytes <= maxPrintFileBytes) return undefined;
  return Refusal.tooLarge(
    'too_large',
    `The print comes to over ${formatLimit(maxPrintFileBytes)}. Order it in parts.`,
  );
}

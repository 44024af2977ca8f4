import { Refusal } from '#libs/contracts';
import { formatLimit } from '../limit.rules.js';

export const FILE_NOT_FOUND = Refusal.notFound('file_not_found', 'There is no such print file.');

export interface Limits {
  readonly maxPrintFileSides: number;
  readonly maxPrintFileBytes: number;
}

export function checkSides(sides: number, { maxPrintFileSides }: Limits): Refusal | undefined {
  if (sides <= maxPrintFileSides) return undefined;
  return Refusal.tooLarge(
    'too_large',
    `The print has ${sides} sides and the limit is ${maxPrintFileSides}. Order it in parts.`,
  );
}

export function checkSize(sizeBytes: number, { maxPrintFileBytes }: Limits): Refusal | undefined {
  if (sizeBytes <= maxPrintFileBytes) return undefined;
  return Refusal.tooLarge(
    'too_large',
    `The print comes to over ${formatLimit(maxPrintFileBytes)}. Order it in parts.`,
  );
}

export function checkCut(impressions: number, skip: number): Refusal | undefined {
  if (skip >= 1 && skip < impressions) return undefined;
  const message = `A cut drops at least one side and keeps one, so it cannot drop ${skip} of ${impressions}.`;
  return Refusal.invalid('invalid_cut', message);
}

import { type NameOf, type PreviewSize, Refusal } from '#libs/contracts';

export type Size = NameOf<typeof PreviewSize>;

/** Enough for a grid on a phone, and for reading small print. */
export const LONG_SIDE_PX: Record<Size, number> = { small: 480, large: 1_600 };

const MAX_COUNT = 12;

export function choosePages(first: number, count: number, pages: number): number[] | Refusal {
  if (count < 1 || count > MAX_COUNT) {
    return Refusal.invalid('invalid_pages', `Ask for 1 to ${MAX_COUNT} previews at once.`);
  }
  if (first < 1 || first > pages) {
    return Refusal.invalid('invalid_pages', `There is no page ${first}. The last is ${pages}.`);
  }
  return Array.from({ length: Math.min(count, pages - first + 1) }, (_, index) => first + index);
}

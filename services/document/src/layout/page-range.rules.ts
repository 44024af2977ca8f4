import { Refusal } from '#libs/contracts';

const MAX_LENGTH = 200;
const ALL = /^(|all|全部|所有|全部页面)$/i;
const DASH = /\s*(?:[-‐‑‒–—―−~〜]+|至|到)\s*/g;
const SEPARATOR = /[\s,、;]+/;
const RANGE = /^(\d+)?(-)?(\d+)?$/;

/**
 * Reads pages as people type them: `1-3,5`, `1－3，5`, `1~3、5`, `第2页`, `7-`. They come in the
 * order typed, and each only once, so that a slip is not paid for twice.
 */
export function readPages(typed: string, pages: number, name: string): number[] | Refusal {
  const refuse = (fault: string): Refusal =>
    Refusal.invalid('invalid_pages', `The pages for "${name}" cannot be printed: ${fault}.`);
  if (typed.length > MAX_LENGTH) return refuse(`they are over ${MAX_LENGTH} characters long`);

  // NFKC turns full-width digits and punctuation into ASCII, and would make 13 of ①③.
  const text = typed
    .replace(/\p{Other_Number}/gu, ' $& ')
    .normalize('NFKC')
    .trim();
  if (ALL.test(text)) return span(1, pages);

  const parts = text
    .replace(/[第页]/g, ' ')
    .replace(DASH, '-')
    .split(SEPARATOR)
    .filter(Boolean);
  const chosen = new Set<number>();
  for (const part of parts.length > 0 ? parts : [text]) {
    const [, from, dash, to] = RANGE.exec(part) ?? [];
    if (from === undefined && to === undefined) {
      return refuse(`"${part}" is not a page or a range. Type them like 1-3,5`);
    }
    const first = Number(from ?? 1);
    const last = dash === undefined ? first : Number(to ?? pages);
    if (Math.min(first, last) < 1) return refuse('pages are counted from 1');
    if (Math.max(first, last) > pages) {
      return refuse(`"${part}" goes past the last page, which is ${pages}`);
    }
    if (first > last) return refuse(`"${part}" runs backwards. Type ${last}-${first}`);
    for (const page of span(first, last)) chosen.add(page);
  }
  return [...chosen];
}

function span(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

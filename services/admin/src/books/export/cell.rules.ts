import { clockOf } from '#libs/contracts';

/** A string is text whatever it looks like, and a number is a count. */
export type Cell =
  string | number | Date | { readonly fen: number } | { readonly bps: number } | null;

export type Rows = readonly (readonly Cell[])[];

export interface Sheet {
  readonly name: string;
  /** Widths are in digits. A Chinese character takes two. */
  readonly columns: readonly { readonly heading: string; readonly width: number }[];
  readonly pages: Iterable<Rows> | AsyncIterable<Rows>;
}

/** 1970-01-01, as Excel counts days. */
const EPOCH_DAY = 25_569;

/** Two decimals, without going through a binary fraction. */
export function hundredths(count: number): string {
  const digits = String(Math.abs(count)).padStart(3, '0');
  return `${count < 0 ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

export function beijingTime(time: Date): string {
  return clockOf(time).replace('T', ' ');
}

/** Cut to the second, or Excel would round a month's last instant into the next month. */
export function beijingSerial(time: Date): number {
  return Date.parse(`${clockOf(time)}Z`) / 1_000 / 86_400 + EPOCH_DAY;
}

/** XML cannot hold most control characters, and a CSV reader may stop at one. */
export function printable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/gu, '\uFFFD');
}

/** What starts with a letter, and is still read as a truth value, a date, a time or an amount. */
const VALUES_IN_WORDS = [
  /^(true|false)\s*$/i,
  /^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\P{L}*\d/iu,
  /^([〇零一二三四五六七八九十]+[年月时]|[上下]午|(rmb|cny|us\$)\P{L}*$)/iu,
];

/**
 * CSV has no types, and quotes do not stop Excel from guessing one. An apostrophe does. It goes
 * before all that is not plainly words, as a list of what Excel converts would never be complete.
 */
export function csvText(text: string): string {
  const shown = printable(text);
  const plain = shown.normalize('NFKC');
  const isWords = /^\p{L}/u.test(plain) && !VALUES_IN_WORDS.some((value) => value.test(plain));
  return isWords || shown === '' ? shown : `'${shown}`;
}

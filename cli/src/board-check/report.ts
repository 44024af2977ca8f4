import colors from 'picocolors';
import { printable } from '../commands/board-log.js';
import type { Row } from './run-checks.js';

const RESULT_WIDTH = 9;
/** Up to 70 characters that end with a word, so that a reason fits in 80 columns. */
const REASON_LINE = /\S.{0,69}(?=\s|$)|\S{70}/g;
const PAINT = { pass: colors.green, fail: colors.red, 'not run': colors.yellow };

export function printHeading(): void {
  console.log(colors.bold(`${'Result'.padEnd(RESULT_WIDTH)}Check`));
}

/** Rows are printed as they come, since a real board takes minutes. */
export function printRow({ title, result, reason = '' }: Row): void {
  const paint = PAINT[result];
  console.log(paint(result.toUpperCase().padEnd(RESULT_WIDTH)) + title);
  for (const line of printable(reason).match(REASON_LINE) ?? []) {
    console.log(' '.repeat(RESULT_WIDTH) + paint(line));
  }
}

export function summarise(rows: Row[]): string {
  const count = (wanted: Row['result']): number =>
    rows.filter(({ result }) => result === wanted).length;
  if (count('pass') === rows.length) return colors.green(`All ${rows.length} checks passed.`);
  return colors.red(
    `${count('pass')} passed, ${count('fail')} failed, ${count('not run')} not run.`,
  );
}

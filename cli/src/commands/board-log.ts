import colors from 'picocolors';

/** One line of a board's traffic. Control characters in it never reach the terminal. */
export function logLine(label: string, text: string, paint = colors.cyan): void {
  const time = new Date().toTimeString().slice(0, 8);
  console.log(`${colors.dim(time)} ${paint(label.padEnd(6))} ${printable(text)}`);
}

export function printable(text: string): string {
  return text.replace(/\p{C}/gu, '?');
}

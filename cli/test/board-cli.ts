import { join } from 'node:path';
import { execa } from 'execa';
import { tempDir } from '#test/temp';

/** `npm test` has built it. */
export const MAIN = join(import.meta.dirname, '../../dist/cli/src/main.js');

const running: { kill(): boolean }[] = [];

afterAll(() => Promise.all(running.map((child) => (child.kill(), child))));

/** Runs `scanvend`. `output()` is what it has printed so far. */
export function scanvend(args: string[], env: Record<string, string> = {}) {
  const child = execa(process.execPath, [MAIN, ...args], {
    env: { TMPDIR: tempDir('board'), NO_COLOR: '1', ...env },
    all: true,
    reject: false,
  });
  running.push(child);
  let output = '';
  child.all.on('data', (chunk) => (output += chunk));
  return { child, output: () => output };
}

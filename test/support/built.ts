import { join, relative } from 'node:path';

const ROOT = join(import.meta.dirname, '..', '..');

/** What `npm test` has built of a source file. It starts several times faster than `fromSource`. */
export function built(file: string): string {
  return join(ROOT, 'dist', relative(ROOT, file)).replace(/\.ts$/, '.js');
}

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** The arguments that make `node` run a TypeScript file without a build. */
export function fromSource(file: string): string[] {
  return [
    '--import',
    pathToFileURL(join(import.meta.dirname, 'typescript-register.js')).href,
    file,
  ];
}

import { createRequire } from 'node:module';

/** The compiled file of one of this service's modules, for a thread or a process to run. */
export function builtPath(module: string): string {
  return createRequire(import.meta.url).resolve(`#built/services/document/src/${module}`);
}

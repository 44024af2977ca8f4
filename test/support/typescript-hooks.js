import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { transform } from '@swc/core';
import { swcOptions } from './swc-options.js';

export function resolve(specifier, context, nextResolve) {
  if (!context.parentURL?.endsWith('.ts')) return nextResolve(specifier, context);
  if (specifier.startsWith('#')) {
    return nextResolve(specifier, { ...context, conditions: ['source', ...context.conditions] });
  }
  return nextResolve(specifier.replace(/^(\..*)\.js$/, '$1.ts'), context);
}

export async function load(url, context, nextLoad) {
  if (!url.endsWith('.ts')) return nextLoad(url, context);
  const filename = fileURLToPath(url);
  const { code } = await transform(await readFile(filename, 'utf8'), { ...swcOptions, filename });
  return { format: 'module', source: code, shortCircuit: true };
}

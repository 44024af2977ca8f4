import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { transformFileSync } from '@swc/core';
import { tempDir } from './temp.js';

const OPTIONS = { jsc: { parser: { syntax: 'typescript' }, target: 'es2022' } };
const folders = new Map<string, string>();

/**
 * The path of a program compiled with its folder, which must import no other source. For one that
 * is started again and again, since `fromSource` starts a compiler each time.
 */
export function compiled(file: string): string {
  const source = dirname(file);
  if (!folders.has(source)) {
    const dir = tempDir('compiled');
    writeFileSync(join(dir, 'package.json'), '{"type":"module"}');
    symlinkSync(join(import.meta.dirname, '../../node_modules'), join(dir, 'node_modules'));
    for (const name of readdirSync(source)) {
      writeFileSync(join(dir, asJs(name)), transformFileSync(join(source, name), OPTIONS).code);
    }
    folders.set(source, dir);
  }
  return join(folders.get(source), asJs(basename(file)));
}

const asJs = (name: string) => name.replace(/\.ts$/, '.js');

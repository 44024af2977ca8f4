import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { tempDir } from './temp.js';

/** A test's own program as one file, which starts several times faster than `fromSource`. */
export async function bundled(file: string): Promise<string> {
  const outfile = join(tempDir('program'), `${basename(file, '.ts')}.mjs`);
  await build({
    entryPoints: [file],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    // For its CommonJS packages.
    banner: {
      js: `const require = process.getBuiltinModule('module').createRequire(import.meta.url);`,
    },
    define: { __filename: 'import.meta.filename' },
  });
  return outfile;
}

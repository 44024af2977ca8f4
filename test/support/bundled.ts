import { basename, join } from 'node:path';
import { tempDir } from './temp.js';

// By its URL, since the tests' loader takes a relative path for TypeScript.
const { bundle } = await import(new URL('../../cli/pack/bundle.js', import.meta.url).href);

/** A test's own program as one file, which starts several times faster than `fromSource`. */
export async function bundled(file: string): Promise<string> {
  const outfile = join(tempDir('program'), `${basename(file, '.ts')}.mjs`);
  await bundle(join(import.meta.dirname, '..', '..'), { entryPoints: [file], outfile });
  return outfile;
}

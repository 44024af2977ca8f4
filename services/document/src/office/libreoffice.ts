import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Workshop } from '../conversion/workshop.js';
import { type FontCopies, fontEnvironment } from '../fonts/font-config.js';
import { writeProfile } from './profile.js';

/**
 * The PDF's path, or nothing if LibreOffice could not read the file. `importFilter` is one of its
 * filter names, with any options after a colon, such as `Text (encoded):UTF8`.
 */
export function printToPdf(
  workshop: Workshop,
  path: string,
  importFilter: string,
  fonts?: FontCopies,
): Promise<string | undefined> {
  return saveAs(workshop, path, importFilter, 'pdf', fonts);
}

export async function saveAs(
  workshop: Workshop,
  path: string,
  importFilter: string,
  type: 'pdf' | 'xlsx',
  fonts?: FontCopies,
): Promise<string | undefined> {
  const profile = await writeProfile(workshop.dir);
  await workshop.run({
    command: 'soffice',
    args: [
      `-env:UserInstallation=${pathToFileURL(profile).href}`,
      ...['--headless', '--norestore', '--nolockcheck', `--infilter=${importFilter}`],
      ...['--convert-to', type, '--outdir', profile, path],
    ],
    env: await fontEnvironment(workshop, 'layout', fonts),
  });
  // It exits with 0 whether or not it succeeded.
  const output = join(profile, `${parse(path).name}.${type}`);
  return existsSync(output) ? output : undefined;
}

import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Workshop } from '../conversion/workshop.js';
import type { FontCopies } from './font-config.js';
import type { InstalledFont } from './list-fonts.js';
import { HEI, KAI, SONG } from './substitutes.rules.js';

// Word gives a line of Chinese nearly 1.3 times the type's size, and LibreOffice 7 only what the
// font asks for. On the usual grid of 15.6 points, 12-point type takes one row and 14-point two.
const ASCENT_EM = 1;
const DESCENT_EM = 0.29;

// From the OpenType specification.
const UNITS_PER_EM_AT = 18;
const HHEA_METRICS_AT = 4;
const OS2_METRICS_AT = 68;
const OS2_CODE_PAGES_AT = 78;
const CJK_CODE_PAGES = 0b1111 << 17;

/** Copies of the Chinese substitutes, for this conversion only, that ask for Word's line height. */
export async function withWordSpacing(
  workshop: Workshop,
  installed: readonly InstalledFont[],
): Promise<FontCopies> {
  const faces = installed.filter(({ families }) =>
    [SONG, KAI, HEI].some((family) => families.includes(family)),
  );
  const originals = [...new Set(faces.map(({ path }) => path))];
  const folder = workshop.pathOf('fonts');
  await mkdir(folder);
  for (const path of originals) {
    const file = await readFile(path);
    for (const start of fontStarts(file)) setLineHeight(file, start);
    await writeFile(join(folder, basename(path)), file);
  }
  return { folder, originals };
}

/** A collection holds several fonts. */
function fontStarts(file: Buffer): number[] {
  if (file.toString('latin1', 0, 4) !== 'ttcf') return [0];
  return Array.from({ length: file.readUInt32BE(8) }, (_, at) => file.readUInt32BE(12 + 4 * at));
}

function setLineHeight(file: Buffer, start: number): void {
  const table = (tag: string): number => file.readUInt32BE(file.indexOf(tag, start, 'latin1') + 8);
  const write = (at: number, values: number[]): void =>
    values.forEach((value, index) => file.writeInt16BE(value, at + 2 * index));
  const em = file.readUInt16BE(table('head') + UNITS_PER_EM_AT);
  const [up, down] = [Math.round(ASCENT_EM * em), Math.round(DESCENT_EM * em)];

  // Ascent, descent and gap are stated twice, and the first two a third time for Windows.
  write(table('hhea') + HHEA_METRICS_AT, [up, -down, 0]);
  write(table('OS/2') + OS2_METRICS_AT, [up, -down, 0, up, down]);

  // Later versions of LibreOffice stretch a font that declares these, and would do so on top.
  const codePagesAt = table('OS/2') + OS2_CODE_PAGES_AT;
  file.writeInt32BE(file.readInt32BE(codePagesAt) & ~CJK_CODE_PAGES, codePagesAt);
}

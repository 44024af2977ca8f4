import { readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { type Element, XMLSerializer } from '@xmldom/xmldom';
import { type Unzipped, unzipSync, zipSync } from 'fflate';
import { fitSheet, gaugeSheet } from './fit-sheet.js';
import { readGauges } from './gauge.rules.js';
import type { FitTask } from './office-file.js';
import { elementsIn, parseXml } from './xml.js';

/** The cells can be hundreds of megabytes, so they are set aside and never parsed. */
const CELLS = /(?<=<(?:\w+:)?sheetData>)[^]*(?=<\/(?:\w+:)?sheetData>)/;
const PLACEHOLDER = '<cells/>';

/** Writes the copy for the trial print, and says whether any sheet needs one. */
export function gaugeWorkbook(parts: Unzipped, trialPath: string): boolean {
  return writeChanged(parts, trialPath, gaugeSheet).length > 0;
}

/** Writes the copy that is printed, and names the sheets that will look different. */
export function fitWorkbook({ path, fittedPath, boxesPath }: FitTask): string[] {
  const percents = readGauges(boxesPath ? readFileSync(boxesPath, 'latin1') : '');
  const parts = unzipSync(readFileSync(path));
  return writeChanged(parts, fittedPath, (sheet, index) => fitSheet(sheet, percents.get(index)));
}

/** Changes each sheet that is not hidden, and names those for which `change` answers true. */
function writeChanged(
  parts: Unzipped,
  path: string,
  change: (sheet: Element, index: number) => boolean,
): string[] {
  const read = (name: string): string => new TextDecoder().decode(parts[name]);
  const workbook = parseXml(read('xl/workbook.xml'));
  const links = elementsIn(parseXml(read('xl/_rels/workbook.xml.rels')), 'Relationship');

  const names = elementsIn(workbook, 'sheet').flatMap((entry, index) => {
    const id = Array.from(entry.attributes).find(({ localName }) => localName === 'id')?.value;
    const target = links.find((link) => link.getAttribute('Id') === id)?.getAttribute('Target');
    const part = posix.resolve('/xl', target ?? '').slice(1);
    const isHidden = /hidden/i.test(entry.getAttribute('state') ?? '');
    if (isHidden || !Object.hasOwn(parts, part)) return [];

    const text = read(part);
    const cells = CELLS.exec(text)?.[0] ?? '';
    const sheet = parseXml(text.replace(CELLS, PLACEHOLDER));
    const isNamed = change(sheet, index);
    const xml = new XMLSerializer().serializeToString(sheet).replace(PLACEHOLDER, () => cells);
    parts[part] = new TextEncoder().encode(xml);
    return isNamed ? [entry.getAttribute('name') ?? ''] : [];
  });
  writeFileSync(path, zipSync(parts, { level: 0 }));
  return names;
}

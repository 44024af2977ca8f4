import { posix } from 'node:path';
import type { Unzipped } from 'fflate';
import { fitSheet } from './fit-sheet.js';
import { elementsIn, numberOn, parseXml } from './xml.js';

/** Sets each sheet of an unpacked xlsx up for A4, and names those that will look different. */
export function fitWorkbook(parts: Unzipped): string[] {
  const read = (name: string): string => new TextDecoder().decode(parts[name]);
  const workbook = parseXml(read('xl/workbook.xml'));
  const links = elementsIn(parseXml(read('xl/_rels/workbook.xml.rels')), 'Relationship');
  const printAreas = elementsIn(workbook, 'definedName').filter(
    (name) => name.getAttribute('name') === '_xlnm.Print_Area',
  );

  return elementsIn(workbook, 'sheet').flatMap((sheet, index) => {
    const id = Array.from(sheet.attributes).find(({ localName }) => localName === 'id')?.value;
    const target = links.find((link) => link.getAttribute('Id') === id)?.getAttribute('Target');
    const part = posix.resolve('/xl', target ?? '').slice(1);
    const isHidden = /hidden/i.test(sheet.getAttribute('state') ?? '');
    if (isHidden || !Object.hasOwn(parts, part)) return [];

    const area = printAreas.find((name) => numberOn(name, 'localSheetId', -1) === index);
    const { xml, isNoticeable } = fitSheet(read(part), area?.textContent ?? undefined);
    parts[part] = new TextEncoder().encode(xml);
    return isNoticeable ? [sheet.getAttribute('name') ?? ''] : [];
  });
}

import { unzipSync, type UnzipFileInfo, type Unzipped } from 'fflate';
import { Rejected, unsupported } from '../conversion/rejection.js';
import { gaugeWorkbook } from './fit-workbook.js';
import { fontsOfSheets, fontsOfSlides, fontsOfWord, type Parts } from './named-fonts.rules.js';
import type { InspectTask, OfficeFile } from './office-file.js';
import { DAMAGED, OFD, UNPACKS_TOO_LARGE } from './refusals.js';
import { checkXml } from './xml.js';

const MAX_PARTS = 10_000;
const MAX_UNPACKED_BYTES = 500 * 2 ** 20;
const PRINTED_XML = /^(word|xl|ppt)\/.*\.xml$/;

export function inspectZip(bytes: Buffer, { path, trialPath }: InspectTask): OfficeFile {
  const names = listParts(bytes);
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));

  if (has(/^OFD\.xml$/i)) throw new Rejected(OFD);
  if (has(/^word\/document\d*\.xml$/)) {
    const parts = unpack(bytes, /^word\/.*\.xml$/);
    return { path, format: 'word', filter: 'MS Word 2007 XML', fonts: fontsOfWord(textOf(parts)) };
  }
  if (has(/^ppt\/presentation\.xml$/)) {
    const parts = unpack(bytes, /^ppt\/.*\.xml$/);
    const fonts = fontsOfSlides(textOf(parts));
    return { path, format: 'slides', filter: 'Impress MS PowerPoint 2007 XML', fonts };
  }
  if (has(/^xl\/workbook\.bin$/)) {
    return { path, format: 'sheet', filter: 'Calc MS Excel 2007 Binary', needsXlsx: true };
  }
  if (!has(/^xl\/workbook\.xml$/)) throw new Rejected(unsupported('ZIP'));

  const parts = unpack(bytes, /./);
  const needsTrial = gaugeWorkbook(parts, trialPath);
  const fonts = fontsOfSheets(textOf(parts));
  return { path, format: 'sheet', filter: 'Calc MS Excel 2007 XML', fonts, needsTrial };
}

function listParts(bytes: Buffer): string[] {
  const entries: UnzipFileInfo[] = [];
  unzip(bytes, (entry) => {
    entries.push(entry);
    return false;
  });
  const sizeBytes = entries.reduce((sum, { originalSize }) => sum + originalSize, 0);
  if (entries.length > MAX_PARTS || sizeBytes > MAX_UNPACKED_BYTES) {
    throw new Rejected(UNPACKS_TOO_LARGE);
  }
  return entries.map(({ name }) => name);
}

function unpack(bytes: Buffer, wanted: RegExp): Unzipped {
  const parts = unzip(bytes, ({ name }) => wanted.test(name));
  for (const [name, content] of Object.entries(parts)) {
    if (PRINTED_XML.test(name)) checkXml(new TextDecoder().decode(content));
  }
  return parts;
}

function unzip(bytes: Buffer, filter: (entry: UnzipFileInfo) => boolean): Unzipped {
  try {
    return unzipSync(bytes, { filter });
  } catch {
    throw new Rejected(DAMAGED);
  }
}

function textOf(parts: Unzipped): Parts {
  return (pattern) =>
    Object.entries(parts)
      .filter(([name]) => pattern.test(name))
      .map(([, bytes]) => new TextDecoder().decode(bytes))
      .join('');
}

import { unzipSync, type UnzipFileInfo, type Unzipped } from 'fflate';
import { Rejected, unsupported } from '../conversion/rejection.js';
import { gaugeWorkbook } from './fit-workbook.js';
import { FONT_TAGS, fontsOfSheets, fontsOfSlides, fontsOfWord } from './named-fonts.rules.js';
import type { InspectTask, OfficeFile } from './office-file.js';
import { DAMAGED, OFD, UNPACKS_TOO_LARGE } from './refusals.js';
import type { Tag } from './tags.rules.js';
import { CHANGE_TAGS, hasTrackedChanges } from './tracked-changes.rules.js';
import { scanXml } from './xml.js';

const MAX_PARTS = 10_000;
const MAX_UNPACKED_BYTES = 500 * 2 ** 20;
const PRINTED_XML = /^(word|xl|ppt)\/.*\.xml$/;

export function inspectZip(bytes: Buffer, { path, trialPath }: InspectTask): OfficeFile {
  const names = listParts(bytes);
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));

  if (has(/^OFD\.xml$/i)) throw new Rejected(OFD);
  if (has(/^word\/document\d*\.xml$/)) {
    const tags = scan(unpack(bytes, /^word\/.*\.xml$/), [...FONT_TAGS, ...CHANGE_TAGS]);
    return {
      path,
      format: 'word',
      filter: 'MS Word 2007 XML',
      fonts: fontsOfWord(tags),
      hasTrackedChanges: hasTrackedChanges(tags),
    };
  }
  if (has(/^ppt\/presentation\.xml$/)) {
    const fonts = fontsOfSlides(scan(unpack(bytes, /^ppt\/.*\.xml$/), FONT_TAGS));
    return { path, format: 'slides', filter: 'Impress MS PowerPoint 2007 XML', fonts };
  }
  if (has(/^xl\/workbook\.bin$/)) {
    return { path, format: 'sheet', filter: 'Calc MS Excel 2007 Binary', needsXlsx: true };
  }
  if (!has(/^xl\/workbook\.xml$/)) throw new Rejected(unsupported('ZIP'));

  const parts = unpack(bytes, /./);
  const fonts = fontsOfSheets(scan(parts, FONT_TAGS));
  const needsTrial = gaugeWorkbook(parts, trialPath);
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
  return unzip(bytes, ({ name }) => wanted.test(name));
}

function scan(parts: Unzipped, wanted: readonly string[]): Tag[] {
  return Object.entries(parts)
    .filter(([name]) => PRINTED_XML.test(name))
    .flatMap(([name, bytes]) => scanXml(name, new TextDecoder().decode(bytes), new Set(wanted)));
}

function unzip(bytes: Buffer, filter: (entry: UnzipFileInfo) => boolean): Unzipped {
  try {
    return unzipSync(bytes, { filter });
  } catch {
    throw new Rejected(DAMAGED);
  }
}

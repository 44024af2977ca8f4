import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import CFB from 'cfb';
import { execa } from 'execa';
import { zipSync } from 'fflate';
import { tempDir } from '#test/temp';
import { writeProfile } from '../src/office/profile.js';

type Parts = Record<string, string | Uint8Array>;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const R = `${SCHEMAS}/officeDocument/2006/relationships`;
const SHEET_NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;

export function zipOf(parts: Parts) {
  const entries = Object.entries(parts).map(([name, content]) => [name, Buffer.from(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1 }));
}

function linksTo(links: [kind: string, target: string][]) {
  const list = links.map(([kind, target], index) => {
    const mode = target.includes(':') ? 'TargetMode="External"' : '';
    return `<Relationship Id="r${index}" Type="${R}/${kind}" Target="${target}" ${mode}/>`;
  });
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list.join('')}</Relationships>`;
}

function packageOf(main: string, type: string, parts: Parts) {
  return zipOf({
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Override PartName="/${main}" ContentType="application/vnd.openxmlformats-officedocument.${type}.main+xml"/>
    </Types>`,
    '_rels/.rels': linksTo([['officeDocument', main]]),
    ...parts,
  });
}

export function paragraph(text: string, font = '宋体', points = 12) {
  const look = `<w:rPr><w:rFonts w:ascii="${font}" w:eastAsia="${font}"/><w:sz w:val="${2 * points}"/></w:rPr>`;
  return `<w:p><w:pPr>${look}</w:pPr><w:r>${look}<w:t>${text}</w:t></w:r></w:p>`;
}

/** On A4 with the margins of Chinese Word, and its grid of 44 lines unless told otherwise. */
export function docx(body: string, { grid = true, linkedPictures = [] as string[] } = {}) {
  const pictures = linkedPictures.map(
    (_, index) => `<w:p><w:r><w:drawing>
      <wp:inline xmlns:wp="${SCHEMAS}/drawingml/2006/wordprocessingDrawing">
        <wp:extent cx="1800000" cy="1800000"/><wp:docPr id="${index + 1}" name="linked"/>
        <a:graphic xmlns:a="${SCHEMAS}/drawingml/2006/main">
          <a:graphicData uri="${SCHEMAS}/drawingml/2006/picture">
            <pic:pic xmlns:pic="${SCHEMAS}/drawingml/2006/picture">
              <pic:blipFill><a:blip r:link="r${index}"/></pic:blipFill><pic:spPr/>
            </pic:pic>
          </a:graphicData>
        </a:graphic>
      </wp:inline></w:drawing></w:r></w:p>`,
  );
  return packageOf('word/document.xml', 'wordprocessingml.document', {
    'word/_rels/document.xml.rels': linksTo(linkedPictures.map((url) => ['image', url])),
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${R}">
      <w:body>${body}${pictures.join('')}<w:sectPr>
        <w:pgSz w:w="11906" w:h="16838"/>
        <w:pgMar w:top="1440" w:right="1800" w:bottom="1440" w:left="1800"/>
        ${grid ? '<w:docGrid w:type="lines" w:linePitch="312"/>' : ''}
      </w:sectPr></w:body></w:document>`,
  });
}

export interface Worksheet {
  name: string;
  /** Each is 12 digits wide, and holds the sheet's name and its own number. */
  columns: number;
  hidden?: boolean;
  printArea?: string;
  /** Where a box of one column's width is drawn, counted from 1. */
  drawingInColumn?: number;
  /** XML for further columns. Here and in rows, style 1 has borders and style 2 a fill. */
  columnStyles?: string;
  /** XML for further rows, and for what follows the rows. */
  rows?: string;
  setUp?: string;
  /** As Tencent Docs and some libraries write their elements. */
  prefixed?: boolean;
}

const EDGES = ['left', 'right', 'top', 'bottom'].map((edge) => `<${edge} style="thin"/>`);
const STYLES = `<styleSheet xmlns="${SHEET_NAMESPACE}">
  <fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>
  <fills><fill/><fill><patternFill patternType="solid"><fgColor rgb="FFCCCCCC"/></patternFill></fill></fills>
  <borders><border/><border>${EDGES.join('')}</border></borders>
  <cellStyleXfs><xf/></cellStyleXfs>
  <cellXfs><xf/><xf borderId="1" applyBorder="1"/><xf fillId="1" applyFill="1"/></cellXfs>
</styleSheet>`;

function drawingIn(column: number) {
  const corner = (across: number, down: number) =>
    `<col>${across}</col><colOff>0</colOff><row>${down}</row><rowOff>0</rowOff>`;
  return `<wsDr xmlns="${SCHEMAS}/drawingml/2006/spreadsheetDrawing" xmlns:a="${SCHEMAS}/drawingml/2006/main">
    <twoCellAnchor><from>${corner(column - 1, 1)}</from><to>${corner(column, 5)}</to>
      <sp><nvSpPr><cNvPr id="1" name="box"/><cNvSpPr/></nvSpPr>
        <spPr><a:prstGeom prst="rect"/></spPr>
        <txBody><a:bodyPr/><a:p><a:r><a:t>box</a:t></a:r></a:p></txBody>
      </sp><clientData/>
    </twoCellAnchor></wsDr>`;
}

function partsOf(sheet: Worksheet, at: number): [string, string][] {
  const worksheet: [string, string] = [`xl/sheets/${at}.xml`, worksheetOf(sheet)];
  if (!sheet.drawingInColumn) return [worksheet];
  return [
    worksheet,
    [`xl/sheets/_rels/${at}.xml.rels`, linksTo([['drawing', `../drawings/${at}.xml`]])],
    [`xl/drawings/${at}.xml`, drawingIn(sheet.drawingInColumn)],
  ];
}

function worksheetOf(sheet: Worksheet) {
  const { name, columns, columnStyles = '', rows = '', setUp = '', prefixed } = sheet;
  const drawing = sheet.drawingInColumn ? `<drawing xmlns:r="${R}" r:id="r0"/>` : '';
  const letter = (index: number) => String.fromCharCode(65 + index);
  const cells = Array.from({ length: columns }, (_, index) => {
    const column = (index < 26 ? '' : letter(Math.floor(index / 26) - 1)) + letter(index % 26);
    return `<c r="${column}1" t="inlineStr"><is><t>${name}${index + 1}</t></is></c>`;
  });
  const xml = `<worksheet xmlns="${SHEET_NAMESPACE}">
    <cols><col min="1" max="${columns}" width="12" customWidth="1"/>${columnStyles}</cols>
    <sheetData><row r="1">${cells.join('')}</row>${rows}</sheetData>${setUp}${drawing}</worksheet>`;
  return prefixed ? xml.replace(/<\/?/g, '$&x:').replace('xmlns', 'xmlns:x') : xml;
}

export function xlsx(...sheets: Worksheet[]) {
  const list = sheets.map(({ name, hidden }, index) => {
    const state = hidden ? 'hidden' : 'visible';
    return `<sheet name="${name}" sheetId="${index + 1}" state="${state}" r:id="r${index}"/>`;
  });
  const areas = sheets.map(({ name, printArea }, index) =>
    printArea
      ? `<definedName name="_xlnm.Print_Area" localSheetId="${index}">'${name}'!${printArea}</definedName>`
      : '',
  );
  return packageOf('xl/workbook.xml', 'spreadsheetml.sheet', {
    'xl/workbook.xml': `<workbook xmlns="${SHEET_NAMESPACE}" xmlns:r="${R}">
      <sheets>${list.join('')}</sheets><definedNames>${areas.join('')}</definedNames></workbook>`,
    'xl/_rels/workbook.xml.rels': linksTo([
      ...sheets.map((_, at): [string, string] => ['worksheet', `sheets/${at}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': STYLES,
    ...Object.fromEntries(sheets.flatMap(partsOf)),
  });
}

/** A flat OpenDocument file, of which LibreOffice can make the formats that are hard to write. */
export function flatOpenDocument(kind: 'text' | 'presentation', content: string) {
  const prefixes = ['office', 'text', 'style', 'script'].map((prefix) => [prefix, prefix]);
  const namespaces = [...prefixes, ['draw', 'drawing'], ['svg', 'svg-compatible']]
    .concat([['presentation', 'presentation']])
    .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`);
  return Buffer.from(`<?xml version="1.0"?><office:document ${namespaces.join(' ')}
    xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:ooo="http://openoffice.org/2004/office"
    xmlns:dom="http://www.w3.org/2001/xml-events" office:version="1.3"
    office:mimetype="application/vnd.oasis.opendocument.${kind}">${content}</office:document>`);
}

/** A slide for each text. One in brackets is hidden. */
export function slides(...texts: string[]) {
  const pages = texts.map(
    (text) => `<draw:page ${text.startsWith('(') ? 'draw:style-name="hidden"' : ''}>
      <draw:frame svg:x="2cm" svg:y="2cm" svg:width="15cm" svg:height="3cm">
        <draw:text-box><text:p>${text}</text:p></draw:text-box>
      </draw:frame></draw:page>`,
  );
  return flatOpenDocument(
    'presentation',
    `<office:automatic-styles><style:style style:name="hidden" style:family="drawing-page">
      <style:drawing-page-properties presentation:visibility="hidden"/>
    </style:style></office:automatic-styles>
    <office:body><office:presentation>${pages.join('')}</office:presentation></office:body>`,
  );
}

export async function savedAs(extension: string, file: Uint8Array) {
  const dir = tempDir('office');
  const profile = `-env:UserInstallation=file://${await writeProfile(dir)}`;
  writeFileSync(join(dir, 'file'), file);
  await execa('soffice', [profile, '--headless', '--convert-to', extension, 'file'], { cwd: dir });
  return readFileSync(join(dir, `file.${extension}`));
}

/** Microsoft's container for the old formats, and for new ones that are encrypted. */
export function compoundFile(streams: Parts) {
  const container = CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams)) {
    CFB.utils.cfb_add(container, name, Buffer.from(content));
  }
  return Buffer.from(CFB.write(container, { type: 'buffer' }));
}

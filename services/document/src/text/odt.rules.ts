import type { FontChooser, Run } from './runs.rules.js';
import type { Page } from './text.rules.js';

// A4 in Word's usual 10.5 pt on a line of 15.6 pt. Side margins of 2 cm would leave 91.8 columns.
const FONT = '宋体';
const FONT_POINTS = 10.5;
const LINE_POINTS = 15.6;
const LINES_PER_PAGE = 46;
/** In Latin letters, which a Song face makes half as wide as a Chinese character. */
const COLUMNS = 92;
const TAB_COLUMNS = 8;

/** Twice a page full of Latin letters in UTF-16. */
export const MAX_BYTES_PER_PAGE = 4 * COLUMNS * LINES_PER_PAGE;

/** LibreOffice's time grows with the square of a paragraph, so a longer line is broken. */
const PARAGRAPH = /.{1,4600}$|.{3600,4600}[\s。！？；，]|.{4600}/gsu;
const WIDE = /[\u3000-\u9fff\uff01-\uff60]/g;

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

const NAMESPACES = Object.entries({
  office: 'office',
  style: 'style',
  text: 'text',
  fo: 'xsl-fo-compatible',
  svg: 'svg-compatible',
}).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`);

const opening = (families: readonly string[]): string => `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${NAMESPACES.join(' ')}
    office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
  <office:font-face-decls>
    <style:font-face style:name="song" svg:font-family="${FONT}"/>
    ${families.map(fontFace).join('')}
  </office:font-face-decls>
  <office:styles>
    <style:default-style style:family="paragraph">
      <style:paragraph-properties fo:line-height="${LINE_POINTS}pt" fo:orphans="0" fo:widows="0"
        style:tab-stop-distance="${(TAB_COLUMNS * FONT_POINTS) / 2}pt"
        style:text-autospace="none" style:line-break="strict"/>
      <style:text-properties style:font-name="song" style:font-name-asian="song"
        fo:font-size="${FONT_POINTS}pt" style:font-size-asian="${FONT_POINTS}pt"
        style:font-size-complex="${FONT_POINTS}pt"
        style:language-asian="zh" style:country-asian="CN"/>
    </style:default-style>
  </office:styles>
  <office:automatic-styles>
    ${families.map(fontStyle).join('')}
    <style:style style:name="new-page" style:family="paragraph">
      <style:paragraph-properties fo:break-before="page"/>
    </style:style>
    <style:page-layout style:name="A4">
      <style:page-layout-properties fo:page-width="210mm" fo:page-height="297mm"
        fo:margin-top="20mm" fo:margin-bottom="20mm" fo:margin-left="19.5mm" fo:margin-right="19.5mm"/>
    </style:page-layout>
  </office:automatic-styles>
  <office:master-styles>
    <style:master-page style:name="Standard" style:page-layout-name="A4"/>
  </office:master-styles>
  <office:body><office:text>`;

/** As a flat OpenDocument text. */
export function toFlatOdt(pages: readonly Page[], fonts: FontChooser): string {
  const paragraphs = pages.flatMap((lines, page) =>
    lines
      .flatMap((line): string[] => line.match(PARAGRAPH) ?? [''])
      .map((text, index) => {
        const style = page > 0 && index === 0 ? ' text:style-name="new-page"' : '';
        return `<text:p${style}>${fonts.runsOf(text).map(span).join('')}</text:p>`;
      }),
  );
  const closing = '</office:text></office:body></office:document>';
  return [opening([...fonts.families]), ...paragraphs, closing].join('\n');
}

function span({ text, family }: Run): string {
  if (family === undefined) return escape(text);
  return `<text:span text:style-name="${attribute(family)}">${escape(text)}</text:span>`;
}

function fontFace(family: string): string {
  const name = attribute(family);
  return `<style:font-face style:name="${name}" svg:font-family="${name}"/>`;
}

function fontStyle(family: string): string {
  const name = attribute(family);
  return `<style:style style:name="${name}" style:family="text">
    <style:text-properties style:font-name="${name}" style:font-name-asian="${name}"
      style:font-name-complex="${name}"/>
  </style:style>`;
}

function attribute(value: string): string {
  return value.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** OpenDocument would drop a space at the start, and make one space of several. */
function escape(text: string): string {
  return text
    .replace(/[&<>]/g, (sign) => ENTITIES[sign] ?? sign)
    .replace(/^ +| {2,}/g, (spaces) => `<text:s text:c="${spaces.length}"/>`)
    .replaceAll('\t', '<text:tab/>');
}

/** A count that is never too high, and needs no layout. */
export function leastPages(pages: readonly Page[]): number {
  return sum(pages.map((lines) => Math.ceil(sum(lines.map(leastRows)) / LINES_PER_PAGE)));
}

/** Counts only what surely takes room: spaces may hang in the margin, and accents add no width. */
function leastRows(line: string): number {
  const columns = line.replace(WIDE, 'ww').replace(/[^!-~]/g, '').length;
  return Math.max(1, Math.ceil(columns / COLUMNS));
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

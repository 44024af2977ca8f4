import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DOMParser } from '@xmldom/xmldom';
import { tempDir } from '#test/temp';
import { textToOdt } from './text-to-odt.js';

const dir = tempDir('text');
const [inputPath, outputPath] = [join(dir, 'original'), join(dir, 'text.fodt')];

const ONE_FONT_FOR_ALL = 'SimSun\tSimSun\t20-10ffff\n';

/** The paragraphs, each after a form feed if it starts a page. */
function linesOf(content: string | Buffer, options = {}) {
  writeFileSync(inputPath, content);
  textToOdt({ inputPath, outputPath, maxPages: 10, coverage: ONE_FONT_FOR_ALL, ...options });
  const xml = readFileSync(outputPath, 'utf8')
    .replaceAll('<text:tab/>', '\t')
    .replace(/<text:s text:c="(\d+)"\/>/g, (_, count) => ' '.repeat(Number(count)));
  const paragraphs = new DOMParser()
    .parseFromString(xml, 'text/xml')
    .getElementsByTagName('text:p');
  return Array.from(
    paragraphs,
    (p) => (p.hasAttribute('text:style-name') ? '\f' : '') + p.textContent!,
  );
}

function refusal(code: string, cause: RegExp) {
  return expect.objectContaining({ rejection: { code, message: expect.stringMatching(cause) } });
}

const hex = (digits: string) => Buffer.from(digits, 'hex');
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

describe.each([
  ['a', '61'],
  ['好', 'bac3'],
  ['张三', 'd5c5c8fd'],
  ['请假条', 'c7ebbcd9ccf5'],
  ['会议通知', 'bbe1d2e9cda8d6aa'],
  ['BMW 保养记录', '424d5720b1a3d1f8bcc7c2bc'],
  ['朱镕基 €5 𠀀', 'd6ece946bbf920a2e3352095328236'],
  [
    '今天下午三点在二楼开会，请带笔记本。',
    'bdf1cceccfc2cee7c8fdb5e3d4dab6fec2a5bfaabbe1a3acc7ebb4f8b1cabcc7b1bea1a3',
  ],
])('%s', (text, gbk) => {
  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a BOM', Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE', utf16(text)],
    ['UTF-16BE', utf16(text).swap16()],
    ['GB18030', hex(gbk)],
  ])('is read from %s', (_, bytes) => {
    expect(linesOf(bytes)).toEqual([text]);
  });
});

it.each([
  ['every kind of line end', 'a\r\nb\rc\nd\r\r\ne\u2028f', ['a', 'b', 'c', 'd', 'e', 'f']],
  ['empty lines, but not at the end', `\na\n\nb${'\n'.repeat(999)}`, ['', 'a', '', 'b']],
  ['tabs and spaces', '  a\t\tb   c', ['  a\t\tb   c']],
  ['form feeds, without empty pages', '\fa\n\f \n\fb\nc\f\n', ['a', '\fb', 'c']],
  ['stray control characters', '你\0好\x1a', ['你好']],
  ["a terminal's colours", '\x1b[31mred\x1b[0m \x1b[1mbold\x1b[0m', ['red bold']],
  ['markup in a line', 'a </text:p> &amp; <b> ]]> $&', ['a </text:p> &amp; <b> ]]> $&']],
  ['a title in angle brackets', '<通知> <html> 是标签', ['<通知> <html> 是标签']],
  ['a saved letter', 'From: 张三\nSubject: 你好', ['From: 张三', 'Subject: 你好']],
])('handles %s', (_, text, lines) => {
  expect(linesOf(text)).toEqual(lines);
});

it.each(['word ', '一句话。', 'x', '𠀀'])('loses nothing of an endless line of "%s"', (unit) => {
  const text = unit.repeat(5_000).trim();
  const lines = linesOf(text, { maxPages: 20 });
  expect(lines.join('')).toBe(text);
  expect(lines.length).toBeGreaterThan(1);
  expect(lines.filter((line) => !line.startsWith(unit))).toEqual([]);
});

it.each([
  ['HTML', '\r\n<html xmlns:x="urn:schemas-microsoft-com:office:excel"><body>表</body></html>'],
  ['HTML', utf16('<!-- saved -->\n<!DOCTYPE html><p>表')],
  ['HTML', '<TABLE border=1><tr><td>1'],
  ['MHTML', 'From: <Saved>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\ttype=x'],
  ['XML', '<?xml version="1.0"?><?mso-application progid="Word.Document"?><w:wordDocument/>'],
  ['XML', '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"/>'],
  ['SVG', '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>'],
  ['PostScript', '%!PS-Adobe-3.0\nshowpage'],
  ['RTF', '\r\n{\\rtf1 a}'],
])('refuses %s by name', (name, content) => {
  expect(() => linesOf(content)).toThrow(
    refusal('unsupported_format', new RegExp(` ${name}, .*PDF`)),
  );
});

it.each([
  ['an archive', gzipSync('text'.repeat(99)), 'GZ', /a GZ file/],
  ['a large binary file', Buffer.alloc(1e6, hex('00ff8001')), 'MP4', /a MP4 file/],
  ['zeros', Buffer.alloc(100), undefined, /kind of file/],
  ['UTF-16 without a BOM', Buffer.from('plain words', 'utf16le'), undefined, /UTF-8/],
  ['Latin-1', Buffer.from('Le café est prêt', 'latin1'), undefined, /UTF-8/],
])('refuses %s', (_, bytes, looksLike, cause) => {
  expect(() => linesOf(bytes, { looksLike })).toThrow(refusal('unsupported_format', cause));
});

it.each([' \t\r\n\f', '\ufeff', '\u3000\u200b\n'])('refuses the white space %j', (text) => {
  expect(() => linesOf(text)).toThrow(refusal('damaged', /only white space/));
});

it.each([
  ['lines', 'a\n'.repeat(461)],
  ['form feeds', 'a\f'.repeat(11)],
  ['one line', '字'.repeat(22_000)],
  ['bytes, which are not all read', `a${' '.repeat(200_000)}b`],
])('refuses too many pages of %s before any layout', (_, text) => {
  expect(() => linesOf(text)).toThrow(refusal('too_large', /limit of 10 pages/));
});

it('accepts a text that just fits', () => {
  expect(linesOf('a\n'.repeat(460))).toHaveLength(460);
});

it('names a font for each character that the first lacks, and boxes what none has', () => {
  const coverage =
    'Thai & Co\tThai\te01-e3a\nSymbola\tSymbola\t20-7e 2764 e000 1f44d 1f3fb\nSimSun\tSimSun\t20-7e 597d';
  writeFileSync(inputPath, '好❤\ufe0f👍🏻 ดี喆\ue000好');

  expect(textToOdt({ inputPath, outputPath, maxPages: 1, coverage })).toEqual(['喆', '\ue000']);
  expect(readFileSync(outputPath, 'utf8')).toContain(
    '<text:p>好<text:span text:style-name="Symbola">❤\ufe0f👍</text:span><text:s text:c="1"/>' +
      '<text:span text:style-name="Thai &#38; Co">ดี</text:span>□□好</text:p>',
  );
});

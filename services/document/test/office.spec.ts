import { randomBytes } from 'node:crypto';
import {
  compoundFile,
  docx,
  paragraph,
  savedAs,
  slides,
  type Worksheet,
  xlsx,
  zipOf,
} from './office-files.js';
import { fontsIn, lookAt, wordsOn } from './paper.js';
import { Shop } from './shop.js';

const shop = new Shop();
beforeAll(async () => {
  await shop.open();
  await shop.start();
});
afterAll(() => shop.bed.close());

async function print(file: Uint8Array) {
  const customer = shop.customer();
  const view = await customer.add(file, 'named wrongly.pdf');
  expect(view.refusal).toBeUndefined();
  const { bytes, impressions } = await customer.print([view.id, 1]);
  const words = await wordsOn(bytes);
  // What is shown, what is priced and what is on the paper.
  expect([impressions, words.length]).toEqual([view.pages, view.pages]);
  return { ...view, bytes, words };
}

describe('a Word file', () => {
  const lines = (count: number, font: string, points: number) =>
    Array.from({ length: count }, (_, at) => paragraph(`第${at + 1}行`, font, points)).join('');

  it.each([
    ['宋体', 12, 440],
    ['仿宋_GB2312', 14, 220],
    ['黑体', 12, 440],
    ['KaiTi', 14, 220],
  ])('in %s of %d points has %d lines on ten pages of the grid', async (font, points, count) => {
    const { format, words, notices } = await print(docx(lines(count, font, points)));

    expect([format, words.length]).toEqual(['word', 10]);
    expect(words[1].replaceAll(' ', '')).toMatch(new RegExp(`^第${count / 10 + 1}行`));
    expect(notices).toMatchObject([{ code: 'font_replaced', names: [font] }]);
  });

  it("keeps Word's line height without the grid", async () => {
    expect(await print(docx(lines(440, '宋体', 12), { grid: false }))).toMatchObject({ pages: 10 });
  });

  it('gets a substitute in the style of each font, and another for rare characters', async () => {
    const body = ['宋体', '楷体', '微软雅黑'].map((font) => paragraph('中文', font));
    const { bytes, words } = await print(docx(body.join('') + paragraph('镕')));

    expect(words).toEqual(['中文 中文 中文 镕']);
    expect((await fontsIn(bytes)).map(({ name }) => name).sort()).toEqual([
      'BousungEG-Light-GB',
      'GBZenKai-Medium',
      'UMingCN',
      'WenQuanYiMicroHei',
    ]);
  });

  it('has no notice when its fonts are installed', async () => {
    expect(await print(docx(paragraph('text', 'Liberation Serif')))).toMatchObject({ notices: [] });
  });

  it('has its tracked changes printed as marked, with a notice', async () => {
    const { words, notices } = await print(
      docx(`<w:p>
        <w:del w:id="1" w:author="a"><w:r><w:delText>3000</w:delText></w:r></w:del>
        <w:ins w:id="2" w:author="a"><w:r><w:t>3500</w:t></w:r></w:ins></w:p>`),
    );
    expect(words).toEqual(['30003500']);
    expect(notices.at(-1)).toMatchObject({
      code: 'tracked_changes',
      message: expect.stringMatching(/as marked.*accept them in Word or WPS/),
      names: [],
    });
  });

  it.each(['doc', 'rtf'])('is printed when it was saved as .%s', async (extension) => {
    const { format, words, notices } = await print(
      await savedAs(extension, docx(lines(50, '宋体', 12))),
    );
    expect([format, words.length]).toEqual(['word', 2]);
    expect(words.join('').match(/行/g)).toHaveLength(50);
    expect(notices).toMatchObject([{ code: 'font_replaced', names: [] }]);
  });
});

describe('a workbook', () => {
  const cellsOf = (name: string, from: number, to: number) =>
    Array.from({ length: to - from + 1 }, (_, at) => `${name}${from + at}`).join(' ');
  const fitted = (notices: { code: string; names: string[] }[]) =>
    notices.filter(({ code }) => code === 'sheet_fitted').flatMap(({ names }) => names);

  const SHEETS: Worksheet[] = [
    { name: 'narrow', columns: 3 },
    { name: 'secret', columns: 30, hidden: true },
    { name: 'snug', columns: 8 },
    { name: 'wide', columns: 20, prefixed: true },
    { name: 'area', columns: 30, printArea: '$B$1:$C$1' },
  ];

  it.each([
    ['xlsx', () => xlsx(...SHEETS)],
    ['xls', () => savedAs('xls', xlsx(...SHEETS))],
  ])('in .%s has each visible sheet on the width of one page', async (_, file) => {
    const { format, words, notices } = await print(await file());

    expect(format).toBe('sheet');
    expect(words).toEqual([
      cellsOf('narrow', 1, 3),
      cellsOf('snug', 1, 8),
      cellsOf('wide', 1, 20),
      cellsOf('area', 2, 3),
    ]);
    expect(fitted(notices)).toEqual(['snug', 'wide']);
  });

  it('is as wide as all that it prints, but not as its formatted rows and columns', async () => {
    const remark = 'a remark that runs on past the table, '.repeat(4).trim();
    // Just over one page.
    const tallRows = [2, 3].map(
      (row) => `<row r="${row}" ht="375" customHeight="1"><c r="A${row}"><v>${row}</v></c></row>`,
    );
    const boxes = Array.from('ABCDEFGHIJKLMNOP', (column) => `<c r="${column}2" s="1"/>`);
    const { words, notices } = await print(
      xlsx(
        { name: 'drawing', columns: 1, drawingInColumn: 14 },
        { name: 'grid', columns: 1, rows: `<row r="2">${boxes.join('')}</row>` },
        {
          name: 'remark',
          columns: 1,
          rows: `<row r="2"><c r="A2" t="inlineStr"><is><t>${remark}</t></is></c></row>`,
        },
        {
          name: 'rows',
          columns: 1,
          rows: '<row r="2" s="1" customFormat="1"/><row r="3" s="2" customFormat="1"/>',
        },
        {
          name: 'columns',
          columns: 1,
          columnStyles: '<col min="2" max="30" width="12" style="1"/>',
        },
        {
          name: 'tall',
          columns: 1,
          rows: tallRows.join(''),
          setUp: '<pageMargins top="0.6" bottom="0.6"/>',
        },
        {
          name: 'headed',
          columns: 12,
          setUp:
            '<pageMargins top="0.4" header="0.8"/><headerFooter differentFirst="1"><oddHeader>title</oddHeader><firstHeader>title</firstHeader></headerFooter>',
        },
      ),
    );

    expect(words).toEqual([
      'drawing1 box',
      'grid1',
      `remark1 ${remark}`,
      'rows1',
      'columns1',
      'tall1 2',
      '3',
      `title ${cellsOf('headed', 1, 12)}`,
    ]);
    expect(fitted(notices)).toEqual(['drawing', 'grid', 'remark', 'headed']);
  });

  it('is spread over more pages where one would be too small to read', async () => {
    const { words } = await print(xlsx({ name: 'c', columns: 50 }, { name: 'd', columns: 120 }));
    const [wide, widest] = [words.slice(0, 2), words.slice(2)];
    expect(wide.join(' ')).toBe(cellsOf('c', 1, 50));
    expect([widest.length, widest.join(' ')]).toEqual([5, cellsOf('d', 1, 120)]);
  });

  it('keeps the scale that its author chose', async () => {
    const { pages, notices } = await print(
      xlsx({ name: 'c', columns: 20, setUp: '<pageSetup paperSize="9" scale="90"/>' }),
    );
    expect([pages, fitted(notices)]).toEqual([3, []]);
  });

  it('is laid out for A4 when it names Letter', async () => {
    const rows = Array.from({ length: 55 }, (_, at) => {
      return `<row r="${at + 2}" ht="13" customHeight="1"><c r="A${at + 2}"><v>${at}</v></c></row>`;
    });
    const setUp = '<pageMargins top="0.6" bottom="0.6"/><pageSetup paperSize="1"/>';
    const { bytes, pages } = await print(
      xlsx({ name: 'c', columns: 1, rows: rows.join(''), setUp }),
    );
    expect(pages).toBe(1);
    expect(await lookAt(bytes)).toMatchObject({ width: 210, height: 297 });
  });
});

it.each(['pptx', 'ppt'])('prints the slides of a .%s that are not hidden', async (extension) => {
  const file = await savedAs(extension, slides('封面', '(hidden)', 'end'));
  expect(await print(file)).toMatchObject({ format: 'slides', words: ['封面', 'end'] });
});

describe('a refusal', () => {
  const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');
  const FIRST_RECORD = `0908 1000 0006 0500 ${'00'.repeat(12)}`;
  const FILE_PASS = `2f00 3600 0100 0100 0100 ${'5a'.repeat(48)}`;
  const word = docx(paragraph('中文'));
  const manyParts = Object.fromEntries(Array.from({ length: 10_001 }, (_, at) => [at, '']));

  /** Its directory says that its one part unpacks to 600 MB. */
  function bomb() {
    const file = zipOf({ 'word/document.xml': randomBytes(1 << 20) });
    file.writeUInt32LE(600 << 20, file.indexOf('PK\x01\x02') + 24);
    return file;
  }

  it.each<[string, string, RegExp, () => Buffer | Promise<Buffer>]>([
    ['an OFD', 'unsupported_format', /OFD.*PDF/, () => zipOf({ 'OFD.xml': '<OFD/>' })],
    ['an archive', 'unsupported_format', /ZIP/, () => zipOf({ 'a.docx': word })],
    ['an e-mail', 'unsupported_format', /Upload a PDF/, () => compoundFile({ __properties: '0' })],
    [
      'an encrypted .docx',
      'password_protected',
      /password/,
      () => compoundFile({ EncryptionInfo: '0', EncryptedPackage: '0' }),
    ],
    [
      'an encrypted .doc',
      'password_protected',
      /password/,
      () => compoundFile({ WordDocument: hex('eca5 c100 0000 0904 0000 0013') }),
    ],
    [
      'an encrypted .xls',
      'password_protected',
      /password/,
      () => compoundFile({ Workbook: hex(`${FIRST_RECORD} ${FILE_PASS} 0a00 0000`) }),
    ],
    ['half a .docx', 'damaged', /incomplete/, () => word.subarray(0, word.length / 2)],
    [
      'half a .doc',
      'damaged',
      /incomplete/,
      async () => (await savedAs('doc', word)).subarray(0, 4_096),
    ],
    ['a .docx with broken XML', 'damaged', /damaged/, () => docx(`${paragraph('a')}<w:p>`)],
    [
      'a sheet with a broken row',
      'damaged',
      /damaged/,
      () => xlsx({ name: 'c', columns: 1, rows: '<row r="2"><c r="A2"><v>1</c></row>' }),
    ],
    ['too much when unpacked', 'too_large', /500 MB/, bomb],
    ['too many parts', 'too_large', /10,000 parts/, () => zipOf(manyParts)],
  ])('of %s is %s', async (_, code, message, file) => {
    const { refusal } = await shop.customer().add(await file(), 'file.docx');
    expect(refusal).toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

import { readdirSync } from 'node:fs';
import { PDFDocument, PDFHexString, PDFName, PDFString } from '@cantoo/pdf-lib';
import { zipSync } from 'fflate';
import { AlertRaised, DocumentStatus } from '#libs/contracts';
import {
  addContent,
  addField,
  addLayers,
  addStamp,
  addUnembeddedChinese,
  hungryPdf,
  pdfOf,
  textsOf,
} from './fixtures.js';
import { fontsIn, isInk, lookAt, wordsOn } from './paper.js';
import { Shop } from './shop.js';

let shop: Shop;

async function edited(from: RegExp, to: string) {
  const text = (await pdfOf(['a', 'b'])).toString('latin1');
  expect(text).toMatch(from);
  return Buffer.from(text.replace(from, to), 'latin1');
}

/** Two codes in a font that is not embedded. In GB1 they are 中文; in Identity only it knows. */
function addNumberedText(
  pdf: PDFDocument,
  ordering: string,
  renderMode: number,
  name = '\xcb\xce\xcc\xe5',
) {
  const BaseFont = PDFName.of(name);
  const metrics = { FontBBox: [0, -140, 1000, 860], Ascent: 860, Descent: -140, ItalicAngle: 0 };
  const FontDescriptor = { Type: 'FontDescriptor', FontName: BaseFont, Flags: 6, ...metrics };
  const CIDSystemInfo = {
    Registry: PDFString.of('Adobe'),
    Ordering: PDFString.of(ordering),
    Supplement: 0,
  };
  const glyphs = { Type: 'Font', Subtype: 'CIDFontType2', BaseFont, CIDSystemInfo, FontDescriptor };
  const font = {
    Type: 'Font',
    Subtype: 'Type0',
    BaseFont,
    Encoding: 'Identity-H',
    DescendantFonts: [glyphs],
  };
  const page = pdf.getPage(0);
  page.node.setFontDictionary(PDFName.of(ordering), pdf.context.register(pdf.context.obj(font)));
  addContent(page, `BT /${ordering} 72 Tf ${renderMode} Tr 72 200 Td <11CF0ED3> Tj ET`);
}

describe('a file', () => {
  beforeAll(async () => {
    shop = new Shop();
    await shop.open();
    await shop.start({ MAX_DOCUMENT_PAGES: '2', PDF_MEMORY_BYTES: String(48 * 2 ** 20) });
  });
  afterAll(() => shop.bed.close());

  it.each<[string, RegExp, () => Promise<Buffer> | Buffer]>([
    [
      'password_protected',
      /password/,
      () => pdfOf(['a'], (pdf) => pdf.encrypt({ userPassword: 'u' })),
    ],
    [
      'unsupported_format',
      /Upload a PDF/,
      () => Buffer.from([0, 1, 2, 3, 0xff, 0, 0xfe, 4, 5, 0, 0x81]),
    ],
    [
      'unsupported_format',
      /PDF/,
      async () => Buffer.from(zipSync({ 'a.pdf': await pdfOf(['a']) }, { level: 0 })),
    ],
    [
      'unsupported_format',
      /XFA/,
      () =>
        pdfOf(['Please wait...'], ({ catalog, context }) => {
          catalog.set(PDFName.of('AcroForm'), context.obj({ Fields: [], XFA: [] }));
          catalog.set(PDFName.of('NeedsRendering'), context.obj(true));
        }),
    ],
    [
      'unsupported_format',
      /: 方正小标宋\. Export it again with its fonts embedded/,
      () =>
        pdfOf(['a'], (pdf) => {
          addUnembeddedChinese(pdf, 0);
          addNumberedText(pdf, 'Identity', 0, '\xb7\xbd\xd5\xfd\xd0\xa1\xb1\xea\xcb\xce');
        }),
    ],
    ['damaged', /again/, () => Buffer.from('%PDF-1.7\nnothing follows')],
    ['damaged', /again/, () => pdfOf([])],
    ['damaged', /again/, () => edited(/\/Count 2([^]*)/, '/Count 2')],
    ['damaged', /again/, () => edited(/(\/Kids \[ \d+ 0 R) \d+/, '$1 9999')],
    // A download that stopped early, of a file that has its trailer at the front.
    [
      'damaged',
      /again/,
      () => edited(/\n\n(1 0 obj[^]*)stream\n[^]*endstream[^]*/, '\ntrailer << /Root 2 0 R >>\n$1'),
    ],
    ['too_large', /3 pages and the limit is 2/, () => pdfOf(['a', 'b', 'c'])],
    ['too_large', /memory/, hungryPdf],
  ])('is refused as %s, with advice (%#)', async (code, advice, bytesOf) => {
    const view = await shop.customer().add(await bytesOf(), 'named.pdf');

    expect(view).toMatchObject({
      status: DocumentStatus.REFUSED,
      refusal: { code, message: expect.stringMatching(advice) },
    });
    expect(view.pages).toBeUndefined();
    expect(shop.files(`documents/${view.id}`)).toEqual([expect.stringMatching(/^original/)]);
    expect(readdirSync(shop.scratchDir)).toEqual([]);
    expect(shop.bed.events(AlertRaised)).toEqual([]);
  });

  it.each([
    ['a wrong cross-reference offset', /startxref\n\d+/, 'startxref\n7'],
    ['stray bytes before the header', /^/, 'Warning: headers already sent\n'],
    ['padding after the end', /$/, '\0'.repeat(2_000)],
  ])('is printed despite %s', async (_fault, from, to) => {
    const customer = shop.customer();
    const view = await customer.add(await edited(from, to), 'named.jpg');

    expect(view).toMatchObject({ status: DocumentStatus.READY, pages: 2 });
    expect(await textsOf((await customer.print([view.id, 1])).bytes)).toEqual(['a', 'b']);
  });

  it('gets a substitute for a Chinese font that it lacks, and its owner is told', async () => {
    const customer = shop.customer();
    const view = await customer.add(await pdfOf([''], (pdf) => addUnembeddedChinese(pdf, 0)));

    expect(view.notices).toMatchObject([{ code: 'font_replaced', names: ['宋体'] }]);
    const { bytes } = await customer.print([view.id, 1]);
    expect(await wordsOn(bytes)).toEqual(['中镕']);
    expect(await fontsIn(bytes)).toEqual([{ name: expect.any(String), embedded: true }]);
    // Two characters of 72 points, each nearly an inch wide, and no boxes for the spaces.
    expect(Math.round((await lookAt(bytes)).boxOf(isInk)!.width / 10)).toBe(5);
  });

  it('is printed if only invisible text is stored as the glyph numbers of a missing font', async () => {
    const customer = shop.customer();
    const view = await customer.add(
      await pdfOf([''], (pdf) => {
        addNumberedText(pdf, 'GB1', 0);
        addNumberedText(pdf, 'Identity', 3);
      }),
    );

    expect(view.notices).toMatchObject([{ code: 'font_replaced', names: ['宋体'] }]);
    expect(await wordsOn((await customer.print([view.id, 1])).bytes)).toEqual(['中文']);
  });

  it("has a form's Chinese value printed, with no notice of a font that it never named", async () => {
    const customer = shop.customer();
    const view = await customer.add(
      await pdfOf([''], (pdf) => {
        addField(pdf, 'name', { appearance: false });
        pdf.getForm().getTextField('name').acroField.setValue(PDFHexString.fromText('张三'));
      }),
    );

    expect(view.notices).toEqual([]);
    const { bytes } = await customer.print([view.id, 1]);
    expect(await wordsOn(bytes)).toEqual(['张三']);
    expect(await fontsIn(bytes)).toEqual([{ name: expect.any(String), embedded: true }]);
  });

  it('has no notice for standard fonts, or for the invisible text of a scan', async () => {
    const view = await shop
      .customer()
      .add(await pdfOf(['a'], (pdf) => addUnembeddedChinese(pdf, 3)));
    expect(view).toMatchObject({ format: 'pdf', pages: 1, notices: [] });
  });

  it('is printed without its hidden layers, but with the others and its seal', async () => {
    const customer = shop.customer();
    const { id } = await customer.add(
      await pdfOf(['question'], async (pdf) => {
        addLayers(pdf, { shown: 'hint', hidden: 'answer' });
        await addStamp(pdf, 'seal');
      }),
    );
    expect(await wordsOn((await customer.print([id, 1])).bytes)).toEqual(['question hint seal']);
  });
});

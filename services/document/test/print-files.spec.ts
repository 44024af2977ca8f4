import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { PDFDocument, PDFName } from '@cantoo/pdf-lib';
import { Documents, Refusal } from '#libs/contracts';
import { eventually } from '#test/eventually';
import { addField, addStamp, inheritAttributes, paint, pdfOf, RED, textsOf } from './fixtures.js';
import { isColoured, isRed, lookAt } from './paper.js';
import { expectProblem, Shop } from './shop.js';

const shop = new Shop();
beforeAll(() => shop.open());
afterAll(() => shop.bed.close());

async function printed(bytes: Uint8Array) {
  const customer = shop.customer().choosing({ colour: true });
  return customer.print([(await customer.add(bytes)).id, 1]);
}

const cut = (fileId: string, skip: number) =>
  shop.bed.bus.call(Documents.cutPrintFile, { fileId, skip }, { timeoutMs: 50_000 });

/** A page that holds an incompressible stream of the size. */
function heavyPdf(sizeBytes: number) {
  return pdfOf(['heavy'], (pdf) => {
    const stream = pdf.context.register(pdf.context.stream(randomBytes(sizeBytes)));
    pdf.getPage(0).node.setXObject(PDFName.of('Ballast'), stream);
  });
}

describe('a print file', () => {
  beforeAll(() => shop.start());
  afterAll(() => shop.stop());

  it('holds the items in order with collated copies, and matches its hash', async () => {
    const customer = shop.customer();
    const a = await customer.add(await pdfOf(['a1', 'a2']));
    const b = await customer.add(await pdfOf(['b1']));

    const file = await customer.print([b.id, 1], [a.id, 2], [b.id, 2]);

    expect(await textsOf(file.bytes)).toEqual(['b1', 'a1', 'a2', 'a1', 'a2', 'b1', 'b1']);
    expect(file.impressions).toBe(7);
    expect(file.sha256).toBe(createHash('sha256').update(file.bytes).digest('hex'));
  });

  it('stores the content of copies once', async () => {
    const customer = shop.customer();
    const { id } = await customer.add(await heavyPdf(500_000));
    const { length } = (await customer.print([id, 25], [id, 25])).bytes;
    expect(length).toBeGreaterThan(500_000);
    expect(length).toBeLessThan(600_000);
  });

  it.each(['AES-256', 'AES-128'] as const)('opens an owner password in %s', async (algorithm) => {
    const bytes = await pdfOf(['contract'], (pdf) =>
      pdf.encrypt({ ownerPassword: 'owner', algorithm }),
    );
    await expect(textsOf(bytes)).rejects.toThrow(/encrypted/);
    expect(await textsOf((await printed(bytes)).bytes)).toEqual(['contract']);
  });

  it('draws seals and form values into the page, but not what is only for the screen', async () => {
    const file = await printed(
      await pdfOf(['invoice'], async (pdf) => {
        await addStamp(pdf, 'seal');
        await addStamp(pdf, 'screen', 0);
        addField(pdf, 'drawn', { appearance: true });
        addField(pdf, 'undrawn', { appearance: false });
      }),
    );

    expect(await textsOf(file.bytes)).toEqual(['invoice seal drawn undrawn']);
    const page = (await PDFDocument.load(file.bytes)).getPage(0);
    expect(page.node.Annots()?.size() ?? 0).toBe(0);
  });

  it('keeps the size and fonts that a sealed page inherits', async () => {
    const file = await printed(
      await pdfOf(['invoice'], async (pdf) => {
        await addStamp(pdf, 'seal');
        inheritAttributes(pdf);
      }),
    );
    expect(await textsOf(file.bytes)).toEqual(['invoice seal']);
    // The seal is 72 points from the left edge, unless the page was scaled.
    expect((await lookAt(file.bytes, 1, 4)).boxOf(isRed)!.left / 4).toBeCloseTo(27.5, 0);
  });

  it('is made once for equal requests, even simultaneous ones', async () => {
    const customer = shop.customer();
    const { id } = await customer.add(await pdfOf(['a']));

    const files = await Promise.all([1, 2, 3, 4].map(() => customer.print([id, 2])));
    const other = await customer.print([id, 3]);

    expect(new Set(files.map(({ fileId }) => fileId)).size).toBe(1);
    expect(other.fileId).not.toBe(files[0].fileId);
  });

  it("cannot include another customer's document, or one that does not exist", async () => {
    const owner = shop.customer();
    const { id } = await owner.add(await pdfOf(['private']));
    await owner.print([id, 1]);
    const notFound = { kind: 'not_found', code: 'document_not_found' };

    for (const other of [shop.customer(), shop.customer('wx-other', owner.identity.openId)]) {
      expect(await other.tryCompose([id, 1])).toMatchObject(notFound);
      expect(await other.get(id)).toMatchObject(notFound);
      expect(await other.complete(id)).toMatchObject(notFound);
    }
    for (const unknown of [randomUUID(), '', '../x', 'a\0b']) {
      expect(await owner.tryCompose([id, 1], [unknown, 1])).toMatchObject(notFound);
      expect(await shop.bed.bus.call(Documents.signDownload, { fileId: unknown })).toMatchObject({
        code: 'file_not_found',
      });
    }
  });

  it('names the document that is not ready or was refused', async () => {
    const customer = shop.customer();
    const waiting = await customer.start(10, '合同.pdf');
    const refused = await customer.add(Buffer.from('%PDF-1.7\nnothing follows'), 'notes.pdf');

    expect(await customer.tryCompose([waiting.id, 1])).toMatchObject({
      code: 'document_not_ready',
      message: expect.stringContaining('"合同.pdf" is not ready'),
    });
    expect(await customer.tryCompose([refused.id, 1])).toMatchObject({
      code: 'document_refused',
      message: expect.stringMatching(/"notes.pdf".*damaged/),
    });
  });

  it('is cut from any side on into a file with its own hash, once', async () => {
    const customer = shop.customer();
    const a = await customer.add(await pdfOf(['a1', 'a2']));
    const b = await customer.add(await pdfOf(['b1']));
    const whole = await customer.print([a.id, 2], [b.id, 1]);
    const sides = ['a1', 'a2', 'a1', 'a2', 'b1'];

    for (const skip of [1, 3, 4]) {
      const [first, twin] = await Promise.all([cut(whole.fileId, skip), cut(whole.fileId, skip)]);
      const rest = await customer.download(first);

      expect(await textsOf(rest.bytes)).toEqual(sides.slice(skip));
      expect(rest.impressions).toBe(5 - skip);
      expect(rest.sha256).toBe(createHash('sha256').update(rest.bytes).digest('hex'));
      expect(twin).toEqual(first);
    }
    expect((await customer.print([a.id, 2], [b.id, 1])).bytes).toEqual(whole.bytes);
  });

  it('is cut so that each side keeps its partner on the sheet, and stays grey', async () => {
    const customer = shop.customer().choosing({ duplex: true, paper: 'A3' });
    const { id } = await customer.add(
      await pdfOf(['1', '2', '3'], (pdf) => paint(pdf.getPage(2), RED)),
    );
    const whole = await customer.print([id, 2]);

    const rest = await customer.download(await cut(whole.fileId, 1));

    expect(await textsOf(rest.bytes)).toEqual(['2', '', '3', '', '1', '2', '3']);
    expect(rest).toMatchObject({ impressions: 5, blankPages: [2, 4] });
    expect(await lookAt(rest.bytes, 2)).toMatchObject({ width: 297, height: 420 });
    expect((await lookAt(rest.bytes, 3)).boxOf(isColoured)).toBeUndefined();
  });

  it('still stores the content of copies once when it is cut', async () => {
    const customer = shop.customer();
    const whole = await customer.print([(await customer.add(await heavyPdf(500_000))).id, 50]);
    const { length } = (await customer.download(await cut(whole.fileId, 10))).bytes;
    expect(length).toBeGreaterThan(500_000);
    expect(length).toBeLessThan(600_000);
  });

  it('is not cut to nothing or to all of itself, or when it does not exist', async () => {
    const { fileId } = await printed(await pdfOf(['a', 'b']));
    for (const skip of [0, 2, 2 ** 32 - 1]) {
      expect(await cut(fileId, skip)).toMatchObject({ code: 'invalid_cut' });
    }
    for (const unknown of [randomUUID(), '../x', 'a\0b']) {
      expect(await cut(unknown, 1)).toMatchObject({ code: 'file_not_found' });
    }
  });

  it('is downloaded only with its own signature', async () => {
    const [mine, theirs] = [await printed(await pdfOf(['a'])), await printed(await pdfOf(['b']))];
    const [path, query] = mine.url.split('?');

    for (const url of [
      path,
      `${theirs.url.split('?')[0]}?${query}`,
      `${theirs.url.split('?')[0]}?${query}&key=print-files/${mine.fileId}`,
      `${path.replace(mine.fileId, '..%2Fdocuments')}?${query}`,
      mine.url.replace('expires=', 'expires=9'),
      mine.url.slice(0, -1),
      `${mine.url}&signature=twice`,
    ]) {
      await expectProblem(await fetch(url), 403, 'invalid_signature');
    }
    const { headers } = await fetch(mine.url, { method: 'HEAD' });
    expect(headers.get('content-type')).toBe('application/pdf');
    expect(headers.get('content-length')).toBe(String(mine.bytes.length));
    expect(headers.get('cache-control')).toBe('private, no-store');
  });
});

describe('limits', () => {
  afterEach(() => shop.stop());

  it('bounds the sides and bytes of a print file, and the files of a day', async () => {
    await shop.start({
      MAX_PRINT_FILE_SIDES: '6',
      MAX_PRINT_FILE_BYTES: '150000',
      MAX_PRINT_FILES_PER_DAY: '2',
    });
    const customer = shop.customer();
    const { id } = await customer.add(await heavyPdf(100_000));
    const tooLarge = (cause: string) => ({
      code: 'too_large',
      message: expect.stringContaining(cause),
    });

    expect(await customer.tryCompose([id, 7])).toMatchObject(tooLarge('7 sides'));
    expect(await customer.tryCompose([id, 2 ** 32 - 1])).toMatchObject(
      tooLarge('4294967295 sides'),
    );
    const second = await customer.add(await heavyPdf(100_000));
    expect(await customer.tryCompose([id, 1], [second.id, 1])).toMatchObject(
      tooLarge('150000 bytes'),
    );
    expect(await customer.tryCompose()).toMatchObject({ code: 'invalid_items' });
    const { refusal } = await customer.add(await heavyPdf(160_000));
    expect(refusal).toMatchObject(tooLarge('over 150000 bytes. Split'));

    const answers = await Promise.all([4, 5, 6].map((n) => customer.tryCompose([id, n])));
    expect(answers.filter((answer) => answer instanceof Refusal)).toMatchObject([
      { kind: 'too_many', code: 'too_many_print_files' },
    ]);
    const made = answers.find((answer) => !(answer instanceof Refusal))!;
    expect(await customer.tryCompose([id, made.impressions])).toEqual(made);
  });

  it("does not count a cut among a customer's files of the day", async () => {
    await shop.start({ MAX_PRINT_FILES_PER_DAY: '2' });
    const customer = shop.customer();
    const { id } = await customer.add(await pdfOf(['a']));
    const { fileId } = await customer.print([id, 3]);

    expect(await cut(fileId, 1)).toMatchObject({ impressions: 2 });
    expect(await customer.tryCompose([id, 4])).toMatchObject({ impressions: 4 });
    expect(await cut(fileId, 2)).toMatchObject({ impressions: 1 });
  });

  it('refuses a file that only its copies take over the size, and keeps nothing', async () => {
    await shop.start({ MAX_PRINT_FILE_BYTES: '20000' });
    const customer = shop.customer();
    const { id } = await customer.add(await pdfOf(['a']));
    const before = shop.files('print-files');

    expect(await customer.tryCompose([id, 1_000])).toMatchObject({ code: 'too_large' });
    expect(shop.files('print-files')).toEqual(before);
    // The document was ready before its conversion's folder was removed.
    await eventually(() => expect(readdirSync(shop.scratchDir)).toEqual([]));
  });

  it('fits the largest print file in five times its size of memory, as the defaults need', async () => {
    await shop.start({ PDF_MEMORY_BYTES: '100000000' });
    const customer = shop.customer();
    const a = await customer.add(await heavyPdf(10_000_000));
    const b = await customer.add(await heavyPdf(10_000_000));
    expect((await customer.print([a.id, 1], [b.id, 1])).bytes.length).toBeGreaterThan(20_000_000);
  });

  it('answers when the time is up, and the same request works later', async () => {
    await shop.start({ COMPOSE_TIME_LIMIT_MS: '1' });
    const customer = shop.customer();
    const { id } = await customer.add(await pdfOf(['a']));
    expect(await customer.tryCompose([id, 2_000])).toMatchObject({ code: 'compose_timed_out' });

    await shop.stop();
    await shop.start();
    expect((await customer.print([id, 2_000])).impressions).toBe(2_000);
  });
});

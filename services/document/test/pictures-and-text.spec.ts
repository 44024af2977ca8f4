import { writeFileSync } from 'node:fs';
import { tempDir } from '#test/temp';
import { convertImage } from '../src/images/convert-image.js';
import { Workshop } from '../src/conversion/workshop.js';
import { docx, paragraph } from './office-files.js';
import { fontsIn, isInk, isRed, lookAt, type Sheet, wordsOn } from './paper.js';
import { plain, TILED_HEIC } from './pictures.js';
import { Shop } from './shop.js';

const shop = new Shop();
beforeAll(async () => {
  await shop.open();
  await shop.start();
});
afterAll(() => shop.bed.close());

function hasInk(sheet: Sheet, left: number, top: number, width: number, height: number) {
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      if (isInk(sheet.colourAt(x / sheet.width, y / sheet.height))) return true;
    }
  }
  return false;
}

it('prints a HEIC upright', async () => {
  const customer = shop.customer().choosing({ colour: true });
  const view = await customer.add(TILED_HEIC, 'photo.txt');
  expect(view).toMatchObject({ format: 'image', pages: 1, notices: [] });

  const brick = (await lookAt((await customer.print([view.id, 1])).bytes)).boxOf(isRed)!;
  expect(brick.left).toBeGreaterThan(100);
  expect(brick.top).toBeLessThan(10);
});

it('says that a long screenshot was sliced', async () => {
  const view = await shop.customer().add(await plain(360, 4_000).png().toBuffer());
  expect(view).toMatchObject({ format: 'image', pages: 8, notices: [{ code: 'image_sliced' }] });
});

it("prints text that starts like a bitmap, in a Song face within A4's margins", async () => {
  const customer = shop.customer();
  const full = `${'字'.repeat(46 * 45)}\r\n${'x'.repeat(92)}`;
  const view = await customer.add(
    Buffer.from(`BMW 保养记录\r\n<b>&amp;\t1\f${full}\r\n末行`),
    'a.bmp',
  );
  expect(view).toMatchObject({ format: 'text', pages: 3, notices: [] });

  const { bytes } = await customer.print([view.id, 1]);
  const [first, , last] = await wordsOn(bytes);
  expect([first, last]).toEqual(['BMW 保养记录 <b>&amp; 1', '末行']);
  expect(await fontsIn(bytes)).toEqual([{ name: 'BousungEG-Light-GB', embedded: true }]);
  const { left, width } = (await lookAt(bytes, 2, 4)).boxOf(isInk)!;
  expect([Math.round(left / 20), Math.round(width / 20)]).toEqual([20 / 5, 170 / 5]);
});

describe.each([
  ['text', 10.5, 19.5, (lines: string[]) => Buffer.from(lines.join('\n'))],
  ['Word', 12, 31.75, (lines: string[]) => docx(lines.map((line) => paragraph(line)).join(''))],
])('in a %s file', (_, points, marginMm, fileOf) => {
  it('prints emoji and the rare characters of names, each in its place', async () => {
    const lines = ['刘𬎆张䶮王𠮷号', '🎂生日快乐李喆', '📢通知✅已报❌', '🥰红包给王堃了'];
    const customer = shop.customer();
    const view = await customer.add(fileOf(lines));
    expect(view.notices.map(({ code }) => code)).not.toContain('characters_missing');

    const { bytes } = await customer.print([view.id, 1]);
    expect([...(await wordsOn(bytes))[0].replaceAll(' ', '')].sort()).toEqual(
      [...lines.join('')].sort(),
    );
    const names = (await fontsIn(bytes)).map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(['Symbola', 'HanaMinB', 'UnifontUpper']));
    expect(names).not.toContain('Unifont');

    // A character that is lost, or drawn over another, leaves its own place blank.
    const pixelsPerMm = 4;
    const sheet = await lookAt(bytes, 1, pixelsPerMm);
    const ink = sheet.boxOf(isInk)!;
    const [width, height] = [(points * 25.4 * pixelsPerMm) / 72, ink.height / lines.length];
    const blank = lines.flatMap((line, row) =>
      [...line].filter((_character, column) => {
        const left = marginMm * pixelsPerMm + (column + 0.3) * width;
        return !hasInk(sheet, left, ink.top + row * height, 0.4 * width, height);
      }),
    );
    expect(blank).toEqual([]);
  });

  it('names the characters that no font has', async () => {
    const view = await shop.customer().add(fileOf(['姓名：王\u{10fffd}', '面\u{3fffd}']));
    expect(view.notices.find(({ code }) => code === 'characters_missing')).toMatchObject({
      names: ['\u{10fffd}', '\u{3fffd}'],
      message: expect.stringContaining('\u{10fffd} \u{3fffd}'),
    });
  });
});

it.each([
  ['GIF', () => plain(9, 9).gif().toBuffer()],
  ['TIF', () => plain(9, 9).tiff().toBuffer()],
  ['AVIF', () => plain(9, 9).avif().toBuffer()],
  ['BMP', () => Buffer.concat([Buffer.from('BM:\0\0\0\0\0\0\x006\0\0\0('), Buffer.alloc(43)])],
  ['SVG', () => Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>')],
])('refuses %s by name', async (name, bytes) => {
  expect((await shop.customer().add(await bytes(), 'photo.jpg')).refusal).toMatchObject({
    code: 'unsupported_format',
    message: expect.stringContaining(name),
  });
});

it.each([
  ['a note about PDF', 'The file starts with %PDF-1.7 and ends with %%EOF.', 'text'],
  ['a PNG with a broken header', '\x89PNG\r\n\x1a\n\0\0', 'The picture is damaged'],
])('takes %s for what it is', async (_, content, expected) => {
  const { format, refusal } = await shop.customer().add(Buffer.from(content, 'latin1'));
  expect(refusal?.message ?? format).toContain(expected);
});

it('refuses a picture that needs more memory than it may use', async () => {
  const workshop = new Workshop(AbortSignal.timeout(50_000), {
    dir: tempDir('workshop'),
    sandbox: 'none',
    memoryBytes: 300 * 2 ** 20,
    timeLimitMs: 50_000,
  });
  const input = workshop.pathOf('original');
  const convert = async (side: number) => {
    writeFileSync(input, await plain(side, side).png({ progressive: true }).toBuffer());
    return convertImage(workshop, input, { maxPages: 1, maxPixels: 1e8 });
  };
  await expect(convert(100)).resolves.toMatchObject({ format: 'image' });
  await expect(convert(8_000)).rejects.toMatchObject({ rejection: { code: 'too_large' } });
});

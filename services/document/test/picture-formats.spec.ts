import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import sharp, { type Sharp } from 'sharp';
import { tempDir } from '#test/temp';
import { pictureToPdf } from '../src/images/picture-to-pdf.js';
import { lookAt } from './paper.js';
import { BLUE, BRICK, BURST_HEIC, corners, grain, plain, TILED_HEIC, WHITE } from './pictures.js';

const dir = tempDir('pictures');
const [inputPath, outputPath] = [join(dir, 'original'), join(dir, 'picture.pdf')];

async function convert(picture: Sharp | Buffer, limits = {}) {
  writeFileSync(inputPath, Buffer.isBuffer(picture) ? picture : await picture.toBuffer());
  const task = { inputPath, outputPath, limits: { maxPages: 100, maxPixels: 1e8, ...limits } };
  return { pages: await pictureToPdf(task), pdf: readFileSync(outputPath) };
}

function refusal(code: string, cause: RegExp) {
  return { rejection: { code, message: expect.stringMatching(cause) } };
}

/** The colours just inside the page's corners, in reading order. */
async function expectCorners(pdf: Buffer, expected: number[][], tolerance = 6) {
  const sheet = await lookAt(pdf, 1, 0.5);
  const seen = [0.03, 0.97].flatMap((down) => [0.03, 0.97].map((x) => sheet.colourAt(x, down)));
  const isNear = (colour: number[], corner: number) =>
    colour.every((value, channel) => Math.abs(value - expected[corner][channel]) <= tolerance);
  expect(seen.map((colour, at) => (isNear(colour, at) ? expected[at] : colour))).toEqual(expected);
  return sheet;
}

/** Those in the last PDF. */
async function storedImages() {
  const { stdout } = await execa('pdfimages', ['-list', outputPath]);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/));
  return rows.slice(2).map((row) => ({ width: +row[3], height: +row[4], coding: row[8] }));
}

const UPRIGHT = [BRICK, BLUE, WHITE, WHITE];

describe('orientation', () => {
  it.each([
    [1, UPRIGHT],
    [2, [BLUE, BRICK, WHITE, WHITE]],
    [3, [WHITE, WHITE, BLUE, BRICK]],
    [4, [WHITE, WHITE, BRICK, BLUE]],
    [5, [BRICK, WHITE, BLUE, WHITE]],
    [6, [WHITE, BRICK, WHITE, BLUE]],
    [7, [WHITE, BLUE, WHITE, BRICK]],
    [8, [BLUE, WHITE, BRICK, WHITE]],
  ])('follows EXIF orientation %i, on a page of the same shape', async (orientation, expected) => {
    const { pdf } = await convert((await corners()).withMetadata({ orientation }).jpeg());
    const { width, height } = await expectCorners(pdf, expected);
    expect(width / height).toBeCloseTo(orientation < 5 ? 3 / 2 : 2 / 3, 1);
  });

  it('turns a HEIC once, and applies its profile', () =>
    convert(TILED_HEIC).then(({ pdf }) => expectCorners(pdf, [WHITE, BRICK, WHITE, BLUE])));

  it("takes a HEIC's primary picture, in the gamut that it names", () =>
    convert(BURST_HEIC).then(({ pdf }) => expectCorners(pdf, [BRICK, BRICK, WHITE, WHITE])));
});

describe('colour', () => {
  it.each<[string, (picture: Sharp) => Sharp]>([
    ['a progressive JPEG', (picture) => picture.jpeg({ progressive: true })],
    ['Display P3', (picture) => picture.withIccProfile('p3').jpeg()],
    ['16 bits', (picture) => picture.toColourspace('rgb16').png()],
    ['16 bits of P3', (picture) => picture.toColourspace('rgb16').withIccProfile('p3').png()],
    ['a palette', (picture) => picture.png({ palette: true })],
    ['WebP', (picture) => picture.webp()],
  ])('keeps that of %s', async (_, save) => {
    await expectCorners((await convert(save(await corners()))).pdf, UPRIGHT);
  });

  it('does not invert CMYK', async () => {
    const { pdf } = await convert(
      plain(40, 40).toColourspace('cmyk').withIccProfile('cmyk').jpeg(),
    );
    await expectCorners(pdf, Array(4).fill(BRICK), 15);
  });

  it.each(['b-w', 'grey16', 'srgb', 'rgb16'])('lays transparent %s on white', async (space) => {
    const { pdf } = await convert(plain(9, 9, 'black').ensureAlpha(0.2).toColourspace(space).png());
    await expectCorners(pdf, Array(4).fill([204, 204, 204]));
  });
});

it('prints the first frame of an animation', async () => {
  const frames = [await (await corners()).toBuffer(), await plain(120, 80).png().toBuffer()];
  const { pages, pdf } = await convert(sharp(frames, { join: { animated: true } }).webp());
  expect([(await sharp(readFileSync(inputPath)).metadata()).pages, pages]).toEqual([2, 1]);
  await expectCorners(pdf, UPRIGHT);
});

it('passes on nothing about the camera or the place', async () => {
  const exif = { IFD0: { Make: 'Secret' }, IFD3: { GPSMapDatum: 'Secret' } };
  const { pdf } = await convert(grain(64, 64).withExif(exif).jpeg());
  expect(readFileSync(inputPath, 'latin1')).toContain('Secret');
  expect(pdf.toString('latin1')).not.toMatch(/Secret|Exif/);
});

describe('size', () => {
  it.each([
    ['a screenshot exact', () => plain(1_080, 2_400).png(), [1_080, 2_400, 'image']],
    ['a photo small, even from a PNG', () => grain(600, 400).png(), [600, 400, 'jpeg']],
    ['a panorama whole', () => plain(9_922, 1_000).jpeg(), [4_961, 500, 'jpeg']],
    ['a single pixel', () => plain(1, 1).png(), [1, 1, 'image']],
  ])('keeps %s', async (_, picture, [width, height, coding]) => {
    await convert(picture());
    expect(await storedImages()).toEqual([{ width, height, coding }]);
  });

  it('slices a picture that is taller than a JPEG or a page can be', async () => {
    expect((await convert(plain(600, 70_000).png())).pages).toBe(83);
    expect((await storedImages()).reduce((rows, { height }) => rows + height, 0)).toBe(70_000);
  });

  it.each([
    ['PNG', async () => (await grain(200, 100).png().toBuffer()).subarray(0, 200), '200 × 100'],
    ['HEIC', () => TILED_HEIC.subarray(0, -20), '64 × 128'],
  ])('refuses too many pixels from the header of a %s alone', async (_, start, size) => {
    await expect(convert(await start(), { maxPixels: 5_000 })).rejects.toMatchObject(
      refusal('too_large', new RegExp(`${size} pixels.*limit is 5,000`)),
    );
  });

  it('refuses too many slices', async () => {
    await expect(convert(plain(300, 3_000).png(), { maxPages: 7 })).rejects.toMatchObject(
      refusal('too_large', /8 pages and the limit is 7/),
    );
  });

  it.each([
    [1, 20_000],
    [20_000, 1],
  ])('refuses a line of %i by %i', async (width, height) => {
    await expect(convert(plain(width, height).png())).rejects.toMatchObject(
      refusal('unsupported_format', /thin line/),
    );
  });
});

describe('damage', () => {
  const END = Buffer.from([0xff, 0xd9]);
  const jpeg = (progressive = false) => grain(320, 240).jpeg({ progressive }).toBuffer();
  const half = (bytes: Buffer) => bytes.subarray(0, bytes.length / 2);
  const closed = (bytes: Buffer) => Buffer.concat([bytes, END]);

  /** As Samsung's cameras write it. */
  function withOddScanHeader(bytes: Buffer) {
    const at = bytes.indexOf(Buffer.from([0xff, 0xda])) + 12;
    return Buffer.from(bytes).fill(0, at, at + 1);
  }

  function withPadding(bytes: Buffer) {
    const at = bytes.indexOf(Buffer.from([0xff, 0xc4]));
    return Buffer.concat([bytes.subarray(0, at), Buffer.from('pad'), bytes.subarray(at)]);
  }

  it.each([
    ['an odd scan header', withOddScanHeader],
    ['padding between its parts', withPadding],
    ['both', (bytes: Buffer) => withPadding(withOddScanHeader(bytes))],
    ['a film after its end', (bytes: Buffer) => Buffer.concat([bytes, Buffer.alloc(999, 'mp4')])],
  ])('is not seen in a JPEG with %s', async (_, alter) => {
    const { pdf } = await convert(alter(await (await corners()).jpeg().toBuffer()));
    await expectCorners(pdf, UPRIGHT);
  });

  it.each<[string, () => Buffer | Promise<Buffer>]>([
    ['half a JPEG', () => jpeg().then(half)],
    ['half a JPEG with an end mark', () => jpeg().then(half).then(closed)],
    ['half a progressive one', () => jpeg(true).then(half).then(closed)],
    ['half of one with a quirk', () => jpeg().then(withOddScanHeader).then(half).then(closed)],
    ["a JPEG's first bytes", async () => (await jpeg()).subarray(0, 30)],
    ['half a PNG', () => grain(320, 240).png().toBuffer().then(half)],
    ['a scratched PNG', async () => (await grain(99, 99).png().toBuffer()).fill(0, 900, 1_200)],
    ['half a WebP', () => grain(320, 240).webp().toBuffer().then(half)],
    ['a HEIC without its last tile', () => TILED_HEIC.subarray(0, -20)],
    ["a HEIC's first bytes", () => TILED_HEIC.subarray(0, 100)],
  ])('is found in %s', async (_, bytes) => {
    await expect(convert(await bytes())).rejects.toMatchObject(refusal('damaged', /picture/));
  });

  it('is not blamed for a HEIF in another coding', async () => {
    await expect(convert(plain(16, 16).avif())).rejects.toMatchObject(
      refusal('unsupported_format', /not coded as HEIC/),
    );
  });
});

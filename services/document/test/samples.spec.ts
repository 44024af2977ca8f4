import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mixedPages, pdfOf } from './fixtures.js';
import { fontsIn, isInk, lookAt, wordsOn } from './paper.js';
import { Shop } from './shop.js';

interface Sample {
  file: string;
  /** Names a number of pages, or starts with "refuse:". */
  expected: string;
  /** May say that it "must show" or "starts" with some Chinese text. */
  about?: string;
  read: () => Buffer | Promise<Buffer>;
}

const own: Sample[] = [
  { file: 'mixed.pdf', expected: '3 pages', read: mixedPages },
  { file: 'longest.pdf', expected: '1000 pages', read: () => pdfOf(Array(1_000).fill('page')) },
  {
    file: 'locked.pdf',
    expected: 'refuse: needs password',
    read: () => pdfOf(['a'], (pdf) => pdf.encrypt({ userPassword: 'u' })),
  },
];

/** Files from the wild, which are not ours to distribute. */
function listedIn(folder: string): Sample[] {
  const [header, ...rows] = readFileSync(join(folder, 'manifest.tsv'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  return rows.map((row) => {
    const columns = ['file', 'expected', 'why_interesting'];
    const [file, expected, about] = columns.map((column) => row[header.indexOf(column)]);
    return { file, expected, about, read: () => readFileSync(join(folder, file)) };
  });
}

const { SAMPLES_DIR } = process.env;
const samples = [...own, ...(SAMPLES_DIR ? listedIn(join(SAMPLES_DIR, 'documents')) : [])];
const isRefused = ({ expected }: Sample) => expected.startsWith('refuse:');

const shop = new Shop();
beforeAll(async () => {
  await shop.open();
  await shop.start();
});
afterAll(() => shop.bed.close());

// The name says nothing of the type.
const NAME = 'file';

it.each(samples.filter((sample) => !isRefused(sample)))('prints $file', async (sample) => {
  const customer = shop.customer();
  const most = Number(/(\d+) page/.exec(sample.expected)![1]);
  const view = await customer.add(await sample.read(), NAME);

  expect(view.refusal).toBeUndefined();
  // Where pages are laid out here, better fonts and fitted sheets may need fewer.
  expect(view.pages).toBeGreaterThanOrEqual(['pdf', 'image'].includes(view.format!) ? most : 1);
  expect(view.pages).toBeLessThanOrEqual(most);

  const { bytes, impressions, sha256 } = await customer.print([view.id, 2]);
  const words = await wordsOn(bytes);
  expect([impressions, words.length]).toEqual([2 * view.pages!, 2 * view.pages!]);
  expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256);
  expect((await lookAt(bytes, 1, 2)).boxOf(isInk)).toBeDefined();

  const [, shown = ''] =
    /(?:must show|starts) (\p{Script=Han}[^\s,]*)/u.exec(sample.about ?? '') ?? [];
  expect(words[0].replaceAll(' ', '')).toContain(shown);
  const leftToPrinter = (await fontsIn(bytes)).filter(({ embedded }) => !embedded);
  expect(
    leftToPrinter.filter(({ name }) => !/^(Helvetica|Arial|Times|Courier|Symbol|Zapf)/.test(name)),
  ).toEqual([]);
});

it.each(samples.filter(isRefused))('refuses $file', async (sample) => {
  const { refusal } = await shop.customer().add(await sample.read(), NAME);
  const code = sample.expected.includes('password') ? 'password_protected' : 'unsupported_format';
  expect(refusal).toMatchObject({ code, message: expect.stringMatching(/password|PDF/) });
});

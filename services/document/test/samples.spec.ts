import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { countPages } from '#test/pdf';
import { mixedPages, pdfOf } from './fixtures.js';
import { Shop } from './shop.js';

interface Sample {
  file: string;
  /** Starts with a number of pages, or with "refuse:". */
  expected: string;
  read: () => Buffer | Promise<Buffer>;
}

const own: Sample[] = [
  { file: 'mixed.pdf', expected: '3 pages', read: mixedPages },
  { file: 'longest.pdf', expected: '1000 pages', read: () => pdfOf(Array(1_000).fill('page')) },
  { file: 'notes.txt', expected: '1 page', read: () => Buffer.from('notes') },
];

/** Files from the wild, which are not ours to distribute. */
function listedIn(folder: string): Sample[] {
  const [header, ...rows] = readFileSync(join(folder, 'manifest.tsv'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  return rows.map((row) => {
    const [file, expected] = ['file', 'expected'].map((column) => row[header.indexOf(column)]);
    return { file, expected, read: () => readFileSync(join(folder, file)) };
  });
}

function refusalOf({ file, expected }: Sample) {
  if (!file.endsWith('.pdf')) return 'unsupported_format';
  if (expected.startsWith('refuse: needs password')) return 'password_protected';
  return undefined;
}

const { SAMPLES_DIR } = process.env;
const samples = [...own, ...(SAMPLES_DIR ? listedIn(join(SAMPLES_DIR, 'documents')) : [])];

const shop = new Shop();
beforeAll(async () => {
  await shop.open();
  await shop.start();
});
afterAll(() => shop.bed.close());

it.each(samples.filter((sample) => !refusalOf(sample)))('prints $file', async (sample) => {
  const customer = shop.customer();
  const pages = Number.parseInt(sample.expected);
  const view = await customer.add(await sample.read(), sample.file);
  expect(view).toMatchObject({ pages });

  const { bytes, impressions, sha256 } = await customer.print([view.id, 2]);
  expect(impressions).toBe(2 * pages);
  expect(await countPages(bytes)).toBe(2 * pages);
  expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256);
});

it.each(samples.filter(refusalOf))('refuses $file', async (sample) => {
  const view = await shop.customer().add(await sample.read(), sample.file);
  expect(view.refusal).toMatchObject({ code: refusalOf(sample) });
});

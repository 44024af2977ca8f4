import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

const PACKAGE_DIR = /^.*[/\\]node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)\b/i;
const COPYRIGHT_HEADER = /^\/\/ Copyright.*\n(\/\/.*\n)*/;

const read = (file) => readFile(file, 'utf8');
const packageOf = (file) => PACKAGE_DIR.exec(file)?.[0];

/** Names each package that these files belong to, with the licence that must go with its code. */
export async function noticesOf(files) {
  const dirs = [...new Set(files.map(packageOf))].filter(Boolean);
  const notices = new Set(await Promise.all(dirs.map((dir) => noticeOf(dir, files))));
  return ['The files in dist hold code of these packages.\n', ...[...notices].sort()].join('\n');
}

async function noticeOf(dir, files) {
  const { name, version, license, author } = JSON.parse(await read(join(dir, 'package.json')));
  const licences = (await readdir(dir)).filter((file) => LICENCE_FILE.test(file));
  const texts =
    licences.length > 0
      ? await Promise.all(licences.map((file) => read(join(dir, file))))
      : await headersOf(files.filter((file) => packageOf(file) === dir));
  const by = author ? `, by ${author.name ?? author}` : '';
  return [`==== ${name} ${version}: ${license ?? 'see below'}${by}\n`, ...texts].join('\n');
}

/** A package with no licence file may have its terms in comments, which the bundle drops. */
async function headersOf(files) {
  const sources = await Promise.all(files.map(read));
  return [...new Set(sources.flatMap((source) => COPYRIGHT_HEADER.exec(source)?.[0] ?? []))];
}

// Stands in for SumatraPDF.exe. Like the real one it exits with 0 or 1, and says nothing.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Spooler } from './spooler.js';

const HANG_MS = 600_000;

const [dir = '', ...args] = process.argv.slice(2);
const spooler = new Spooler(dir);
spooler.noteCall('sumatra', args);

const queue = spooler.findQueue(args[args.indexOf('-print-to') + 1]);
const document = args.at(-1);
if (!queue || !document || spooler.setup().stopped) process.exit(1);

if (queue.hangs === 'before') await sleep(HANG_MS);
const { PDFDocument } = await import('@cantoo/pdf-lib');
const pdf = readFileSync(document);
spooler.add({
  id: `${Date.now()}-${process.pid}`,
  queue: queue.name,
  document,
  pages: (await PDFDocument.load(pdf)).getPageCount(),
  settings: args[args.indexOf('-print-settings') + 1],
  base64: pdf.toString('base64'),
});
if (queue.hangs === 'after') await sleep(HANG_MS);

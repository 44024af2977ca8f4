import { randomUUID } from 'node:crypto';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PDFDocument } from '@cantoo/pdf-lib';
import { readBehaviour } from './behaviour.js';

const HOLD_POLL_MS = 25;

/** Keeps the job's PDF in the printer's `output` folder, then counts its impressions one by one. */
export async function printJob(printerDir: string, file: string, copies: number): Promise<void> {
  const pdf = await readFile(file);
  const impressions = (await countPages(pdf)) * copies;
  await keep(printerDir, pdf);

  report('job-impressions', impressions);
  for (let done = 0; done < impressions; done++) {
    while (readBehaviour(printerDir).holdAfterImpressions === done) await sleep(HOLD_POLL_MS);
    const { impressionMs, abortAfterImpressions = Infinity } = readBehaviour(printerDir);
    if (done >= abortAfterImpressions) throw new Error(`Jammed after ${done} impressions`);
    if (impressionMs) await sleep(impressionMs);
    report('job-impressions-completed', done + 1);
  }
}

async function countPages(pdf: Buffer): Promise<number> {
  // ippeveprinter passes on an upload that was cut short, and the parser would make do with it.
  if (!pdf.includes('%%EOF')) throw new Error('The document is not a complete PDF');
  const document = await PDFDocument.load(pdf, { password: '', updateMetadata: false });
  return document.getPageCount();
}

// Job ids start again with the printer, so the name is the time and a random part.
async function keep(printerDir: string, pdf: Buffer): Promise<void> {
  const name = `${new Date().toISOString().replaceAll(':', '')}-${randomUUID().slice(0, 8)}.pdf`;
  const unfinished = join(printerDir, 'spool', name);
  await writeFile(unfinished, pdf);
  await rename(unfinished, join(printerDir, 'output', name));
}

function report(attribute: string, value: number): void {
  process.stderr.write(`ATTR: ${attribute}=${value}\n`);
}

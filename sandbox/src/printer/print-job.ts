import { randomUUID } from 'node:crypto';
import { appendFile, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PDFDocument } from '@cantoo/pdf-lib';
import { readBehaviour } from './behaviour.js';
import { isCancelled } from './cancellation.js';
import { countRasterPages } from './raster.js';
import type { Ticket } from './ticket.js';

const STALL_POLL_MS = 250;

interface Job {
  readonly file: string;
  readonly isRaster: boolean;
  readonly ticket: Ticket;
  readonly uri: string;
}

/** Keeps the job's file and ticket, then counts its pages one by one, blank ones too. */
export async function printJob(printerDir: string, job: Job): Promise<void> {
  const data = await readFile(job.file);
  const pages = job.isRaster ? countRasterPages(data) : await countPages(data);
  const impressions = pages * job.ticket.copies;
  const name = await keep(printerDir, data, job);

  report('job-impressions', impressions);
  for (let done = 0; done < impressions; done++) {
    if (!(await waitOutStall(printerDir, job, done))) return;
    const { impressionMs, abortAfterImpressions = Infinity } = readBehaviour(printerDir);
    if (done >= abortAfterImpressions) throw new Error(`Jammed after ${done} impressions`);
    if (impressionMs) {
      await sleep(impressionMs);
      if (await isCancelled(job.uri)) return;
    }
    await appendFile(join(printerDir, 'impressions.log'), `${name}\n`);
    report('job-impressions-completed', done + 1);
  }
}

/** Returns whether the job is still wanted. */
async function waitOutStall(printerDir: string, job: Job, done: number): Promise<boolean> {
  let shown: string | undefined;
  const show = (reason: string | undefined): void => {
    if (reason === shown) return;
    if (shown) process.stderr.write(`STATE: -${shown}\n`);
    if (reason) process.stderr.write(`STATE: +${reason}\n`);
    shown = reason;
  };

  for (;;) {
    const behaviour = readBehaviour(printerDir);
    if (behaviour.emptyAfterImpressions === done) show('media-empty');
    else if (behaviour.jamAfterImpressions === done) show('media-jam');
    else show(undefined);
    if (!shown && behaviour.holdAfterImpressions !== done) return true;

    await sleep(STALL_POLL_MS);
    if (await isCancelled(job.uri)) {
      // Only a running engine can change what the printer says, so the trouble ends with the job.
      show(undefined);
      return false;
    }
  }
}

async function countPages(pdf: Buffer): Promise<number> {
  // ippeveprinter passes on an upload that was cut short, and the parser would make do with it.
  if (!pdf.includes('%%EOF')) throw new Error('The document is not a complete PDF');
  const document = await PDFDocument.load(pdf, { password: '', updateMetadata: false });
  return document.getPageCount();
}

// Job ids start again with the printer, so the name is the time and a random part.
async function keep(printerDir: string, data: Buffer, { isRaster, ticket }: Job): Promise<string> {
  const stem = `${new Date().toISOString().replaceAll(':', '')}-${randomUUID().slice(0, 8)}`;
  // First, so that whoever sees a file finds its ticket.
  await writeFile(join(printerDir, 'tickets', `${stem}.json`), JSON.stringify(ticket));

  const name = `${stem}.${isRaster ? 'pwg' : 'pdf'}`;
  const unfinished = join(printerDir, 'spool', name);
  await writeFile(unfinished, data);
  await rename(unfinished, join(printerDir, 'output', name));
  return name;
}

function report(attribute: string, value: number): void {
  process.stderr.write(`ATTR: ${attribute}=${value}\n`);
}

import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { DEFAULT_TICKET } from '#libs/contracts';
import type { JobKey } from '../printers/driver.js';

const FORMAT = 1;

const OUTCOME = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('ended'),
    impressions: z.int(),
    evidence: z.enum(['printer_count', 'spooler_word']),
  }),
  z.object({ kind: z.literal('not_sent'), reason: z.string() }),
  z.object({ kind: z.literal('unknown'), reason: z.string() }),
]);

const ENTRY = z.object({
  // It names files, so it can be nothing but a UUID.
  attemptId: z.uuid(),
  orderNo: z.string(),
  queueName: z.string(),
  /** Printed sides. With the next two, they say how the printer's count is to be read. */
  impressions: z.int(),
  ticket: z
    .object({ paper: z.string(), colour: z.boolean(), duplex: z.boolean() })
    .default(DEFAULT_TICKET),
  blankPages: z.array(z.int()).readonly().default([]),
  /** On disk before the first byte is sent. */
  sending: z.literal(true).optional(),
  /** Written with it, where the printer gives an id before it has the document. */
  printerJobId: z.int().optional(),
  /** The printer confirmed that it took the whole document. */
  accepted: z.literal(true).optional(),
  outcome: OUTCOME.optional(),
  /** The printer or its spooler holds nothing of the job any more. */
  removed: z.literal(true).optional(),
  /** The centre has the outcome, and the entry stays only until the job is removed. */
  reported: z.literal(true).optional(),
});

export type Entry = z.infer<typeof ENTRY>;

/** What the attempt's job is called in the printer. */
export function jobKeyOf(entry: Pick<Entry, 'attemptId' | 'printerJobId'>): JobKey {
  return { name: `scanvend-${entry.attemptId}`, id: entry.printerJobId };
}

export function textOf(entry: Entry): string {
  return JSON.stringify({ format: FORMAT, ...ENTRY.parse(entry) });
}

/** Throws rather than pass over an attempt that may have printed. */
export async function readEntries(dir: string): Promise<Entry[]> {
  await mkdir(dir, { recursive: true, mode: 0o700 });
  const names = (await readdir(dir)).filter((name) => name.endsWith('.json'));
  return Promise.all(names.map((name) => readEntry(join(dir, name))));
}

async function readEntry(file: string): Promise<Entry> {
  try {
    const stored: unknown = JSON.parse(await readFile(file, 'utf8'));
    return ENTRY.extend({ format: z.literal(FORMAT) }).parse(stored);
  } catch (cause) {
    throw new Error(`${file} is not a journal entry of format ${FORMAT}`, { cause });
  }
}

import { open, readdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { AgentFolder } from '../agent-folder.js';
import { EdgeAgentSettings } from '../config.js';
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
  impressions: z.int(),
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

/** One file for each attempt, from its lease until the centre has committed its outcome. */
@Injectable()
export class Journal implements OnModuleInit {
  private readonly entries = new Map<string, Entry>();
  private readonly listeners: (() => void)[] = [];
  private readonly dir: string;

  constructor(
    private readonly settings: EdgeAgentSettings,
    folder: AgentFolder,
  ) {
    this.dir = folder.journalDir;
  }

  /** Refuses to start rather than pass over an attempt that may have printed. */
  async onModuleInit(): Promise<void> {
    for (const name of await readdir(this.dir)) {
      if (!name.endsWith('.json')) continue;
      const file = join(this.dir, name);
      const entry = await readEntry(file);
      if (!entry.reported && !this.settings.printers.has(entry.queueName)) {
        throw new Error(
          `${file} is an open job of the queue ${entry.queueName}, which PRINTERS lacks`,
        );
      }
      this.entries.set(entry.attemptId, entry);
    }
  }

  /** Calls the listener whenever an attempt has stopped being open. */
  onClosed(listener: () => void): void {
    this.listeners.push(listener);
  }

  findOpen(queueName: string): Entry[] {
    return this.open().filter((one) => one.queueName === queueName);
  }

  findLeftovers(queueName: string): Entry[] {
    return [...this.entries.values()].filter((one) => one.queueName === queueName && one.reported);
  }

  openAttemptIds(): string[] {
    return this.open().map(({ attemptId }) => attemptId);
  }

  /** Returns once the entry would survive a power cut. */
  async write(entry: Entry): Promise<void> {
    const text = JSON.stringify({ format: FORMAT, ...ENTRY.parse(entry) });
    await writeFileAtomic(this.fileOf(entry), text, { mode: 0o600 });
    await flushRename(this.fileOf(entry), this.dir);
    this.entries.set(entry.attemptId, entry);
    if (entry.reported) this.announceClosed();
  }

  async forget(entry: Entry): Promise<void> {
    await rm(this.fileOf(entry), { force: true });
    this.entries.delete(entry.attemptId);
    this.announceClosed();
  }

  /** Keeps, for a person to read, an outcome that the centre will never take. */
  async setAside(entry: Entry): Promise<void> {
    await rename(this.fileOf(entry), `${this.fileOf(entry)}.refused`);
    this.entries.delete(entry.attemptId);
    this.announceClosed();
  }

  private open(): Entry[] {
    return [...this.entries.values()].filter(({ reported }) => !reported);
  }

  private announceClosed(): void {
    for (const listener of this.listeners) listener();
  }

  private fileOf({ attemptId }: Entry): string {
    return join(this.dir, `${attemptId}.json`);
  }
}

async function readEntry(file: string): Promise<Entry> {
  try {
    const stored: unknown = JSON.parse(await readFile(file, 'utf8'));
    return ENTRY.extend({ format: z.literal(FORMAT) }).parse(stored);
  } catch (cause) {
    throw new Error(`${file} is not a journal entry of format ${FORMAT}`, { cause });
  }
}

/** A rename is stored in the folder. Windows cannot flush a folder, so there the file has to do. */
async function flushRename(file: string, dir: string): Promise<void> {
  const handle = await (process.platform === 'win32' ? open(file, 'r+') : open(dir, 'r'));
  await handle.sync().finally(() => handle.close());
}

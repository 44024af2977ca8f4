import { open, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import writeFileAtomic from 'write-file-atomic';
import { AgentFolder } from '../agent-folder.js';
import { EdgeAgentSettings } from '../config.js';
import { type Entry, readEntries, textOf } from './journal-entry.js';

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

  async onModuleInit(): Promise<void> {
    for (const entry of await readEntries(this.dir)) {
      if (!entry.reported && !this.settings.printers.has(entry.queueName)) {
        throw new Error(
          `${this.fileOf(entry)} is an open job of the queue ${entry.queueName}, which PRINTERS lacks`,
        );
      }
      this.entries.set(entry.attemptId, entry);
    }
    // A write that a crash cut short never took effect.
    const unfinished = (await readdir(this.dir)).filter((name) => /\.json\..*\d$/.test(name));
    for (const name of unfinished) await rm(join(this.dir, name));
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
    await writeFileAtomic(this.fileOf(entry), textOf(entry), { mode: 0o600 });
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
  async keepRefused(entry: Entry): Promise<void> {
    await writeFileAtomic(`${this.fileOf(entry)}.refused`, textOf(entry), { mode: 0o600 });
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

/** A rename is stored in the folder. Windows cannot flush a folder, so there the file has to do. */
async function flushRename(file: string, dir: string): Promise<void> {
  const handle = await (process.platform === 'win32' ? open(file, 'r+') : open(dir, 'r'));
  await handle.sync().finally(() => handle.close());
}

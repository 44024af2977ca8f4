import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { killFamily } from './family.js';
import { isSameProcess, listProcesses } from './process-table.js';
import type { ProcessIdentity } from './process-table.js';

const RECORD_FILE = 'processes.json';

const identity = z.object({ pid: z.int(), started: z.string() });
const recordSchema = z.object({ owner: identity, processes: z.array(identity) });

/** Who supervises a folder and what it has started, for the day it is killed without warning. */
export type ProcessRecord = z.infer<typeof recordSchema>;

export function writeRecord(dir: string, record: ProcessRecord): void {
  // No fsync: the processes do not outlive a power cut either.
  const text = JSON.stringify(recordSchema.parse(record));
  writeFileAtomic.sync(join(dir, RECORD_FILE), text, { mode: 0o600, fsync: false });
}

export function removeRecord(dir: string): void {
  rmSync(join(dir, RECORD_FILE), { force: true });
}

/** The supervisor that still runs in this folder, if there is one. */
export function findOwner(dir: string): ProcessIdentity | undefined {
  const owner = readRecord(dir)?.owner;
  return (
    owner && listProcesses((pid) => pid === owner.pid).find((entry) => isSameProcess(entry, owner))
  );
}

/** Kills whatever the folder's record lists and that is still the same process. */
export async function endLeftovers(dir: string): Promise<void> {
  await killFamily(readRecord(dir)?.processes ?? []);
}

function readRecord(dir: string): ProcessRecord | undefined {
  const file = join(dir, RECORD_FILE);
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8');
  try {
    return recordSchema.parse(JSON.parse(text));
  } catch {
    return undefined; // Cut short by a power failure, which also ended all that it listed.
  }
}

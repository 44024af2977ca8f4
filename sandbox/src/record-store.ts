import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { ZodType } from 'zod';

/**
 * Records held in memory, each mirrored in a JSON file of its own. Writes are synchronous, so no
 * other request can come between a check and the write that depends on it.
 */
export class RecordStore<T> {
  private readonly records = new Map<string, T>();

  constructor(
    private readonly dir: string,
    private readonly keyOf: (record: T) => string,
    schema?: ZodType<T>,
  ) {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    // Any other file is a temporary one, left by a write that was killed.
    for (const name of readdirSync(dir).filter((file) => file.endsWith('.json'))) {
      const record = readRecord(join(dir, name), schema);
      this.records.set(keyOf(record), record);
    }
  }

  get(key: string): T | undefined {
    return this.records.get(key);
  }

  all(): T[] {
    return [...this.records.values()];
  }

  put(record: T): T {
    const key = this.keyOf(record);
    // The rename alone survives a killed process; fsync would make the sandbox the bottleneck.
    writeFileAtomic.sync(this.fileOf(key), JSON.stringify(record), { fsync: false, mode: 0o600 });
    this.records.set(key, record);
    return record;
  }

  delete(key: string): void {
    rmSync(this.fileOf(key), { force: true });
    this.records.delete(key);
  }

  // Keys may differ only in case, or hold characters that a file name cannot.
  private fileOf(key: string): string {
    return join(this.dir, `${createHash('sha256').update(key).digest('hex').slice(0, 32)}.json`);
  }
}

function readRecord<T>(file: string, schema?: ZodType<T>): T {
  const text = readFileSync(file, 'utf8');
  try {
    const record: unknown = JSON.parse(text);
    return schema ? schema.parse(record) : (record as T);
  } catch (cause) {
    throw new Error(`This file is damaged; delete it to forget what it held:\n${file}`, { cause });
  }
}

import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';

const ENTRY = z.object({
  orderNo: z.string(),
  queueName: z.string(),
  reported: z.boolean().optional(),
});

/** An order in the journal that the agent cannot finish without the queue. */
export async function findOpenOrder(
  journalDir: string,
  queueName: string,
): Promise<string | undefined> {
  const names = existsSync(journalDir) ? await readdir(journalDir) : [];
  const files = names.filter((name) => name.endsWith('.json')).map((n) => join(journalDir, n));
  const entries = await Promise.all(files.map(readEntry));
  return entries.find((entry) => entry.queueName === queueName && !entry.reported)?.orderNo;
}

async function readEntry(file: string): Promise<z.infer<typeof ENTRY>> {
  try {
    return ENTRY.parse(JSON.parse(await readFile(file, 'utf8')));
  } catch (cause) {
    throw new Error(`${file} is not a journal entry, so its queue is unknown`, { cause });
  }
}

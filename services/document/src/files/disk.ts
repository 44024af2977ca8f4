import { lstat, open, opendir, rm } from 'node:fs/promises';
import { join } from 'node:path';

const BATCH = 1_000;

/** No upload or piece of work lasts an hour, whatever the settings, so what is older has no owner. */
export function abandonedBefore(): Date {
  return new Date(Date.now() - 3_600_000);
}

/** A row will soon say that the file exists, and must not outlive it in a power cut. */
export async function flush(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

export async function removeTree(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Returns whether more may wait. What cannot be removed is thrown last, and so blocks no other. */
export async function removeOlder(dir: string, before: Date, names = /./): Promise<boolean> {
  const failures: unknown[] = [];
  let removed = 0;
  for await (const { name } of (await opendir(dir).catch(ignore('ENOENT'))) ?? []) {
    if (!names.test(name)) continue;
    try {
      const stats = await lstat(join(dir, name)).catch(ignore('ENOENT'));
      if (!stats || stats.mtime >= before) continue;
      await removeTree(join(dir, name));
      if (++removed === BATCH) return true;
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length === 0) return false;
  throw new Error(`${failures.length} in ${dir} could not be removed`, { cause: failures[0] });
}

export function ignore(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
    return undefined;
  };
}

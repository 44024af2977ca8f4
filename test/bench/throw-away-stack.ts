import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Stack } from '../../cli/src/stack/stack.js';
import { waitFor } from '../../cli/src/wait-for.js';

const START_MS = 300_000;

export const never = new AbortController().signal;

export type ReadStack = () => Stack & { pids: Record<string, number> };

/** Runs `scanvend up` for as long as the work takes. */
export async function withStack<T>(
  home: string,
  flags: string[],
  work: (read: ReadStack) => Promise<T>,
) {
  const file = join(home, 'stack.json');
  const stack = execa(process.execPath, ['dist/cli/src/main.js', 'up', ...flags], {
    forceKillAfterDelay: false,
    env: { SCANVEND_HOME: home, RATE_LIMIT_PER_MINUTE: '100000' },
    stderr: 'inherit',
    reject: false,
  });
  try {
    await waitFor('the stack', async () => existsSync(file), never, START_MS);
    return await work(() => JSON.parse(readFileSync(file, 'utf8')));
  } finally {
    stack.kill();
    await stack;
  }
}

export async function restart(read: ReadStack, name: string) {
  const old = read().pids[name];
  process.kill(old, 'SIGTERM');
  await waitFor('a new process', async () => (read().pids[name] ?? old) !== old, never);
}

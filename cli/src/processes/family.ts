import { setTimeout as sleep } from 'node:timers/promises';
import { isSameProcess, listProcesses } from './process-table.js';
import type { ProcessIdentity, RunningProcess } from './process-table.js';

const POLL_MS = 20;
const KILL_TIMEOUT_MS = 10_000;

/**
 * Those of `known` that still run, with their descendants and the rest of their process groups.
 * Groups alone are not enough: each PostgreSQL backend leaves its parent's group.
 */
export function findFamily(
  known: ProcessIdentity[],
  table: RunningProcess[] = listProcesses(),
): RunningProcess[] {
  const family = new Set(table.filter((entry) => known.some((one) => isSameProcess(one, entry))));
  // Iterating over a Set also visits what is added on the way.
  for (const member of family) {
    for (const entry of table) {
      if (entry.parentPid === member.pid || entry.groupId === member.groupId) family.add(entry);
    }
  }
  return [...family];
}

/** Kills the whole family and waits until it is gone. */
export async function killFamily(known: ProcessIdentity[]): Promise<void> {
  if (known.length === 0) return;
  const deadline = performance.now() + KILL_TIMEOUT_MS;
  for (let family = findFamily(known); family.length > 0; family = findFamily(family)) {
    if (performance.now() > deadline) {
      throw new Error(`Could not end process ${family.map(({ pid }) => pid).join(', ')}`);
    }
    for (const { pid } of family) sendSignal(pid, 'SIGKILL');
    await sleep(POLL_MS);
  }
}

export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

import { readFileSync } from 'node:fs';

/** Linux shows CPU time in hundredths of a second. */
const TICK_MS = 10;

export type CpuMs = Record<string, number>;

/** Returns a function that gives the CPU time used since, by each process with its children. */
export function watchCpu(pids: Record<string, number>): () => CpuMs {
  const readAll = () => {
    const { user, system } = process.cpuUsage();
    const others = Object.entries(pids).map(([name, pid]) => [name, familyMs(pid)] as const);
    return Object.fromEntries([...others, ['driver', (user + system) / 1_000]]) as CpuMs;
  };
  const before = readAll();
  return () =>
    Object.fromEntries(Object.entries(readAll()).map(([name, ms]) => [name, ms - before[name]]));
}

function familyMs(pid: number): number {
  const stat = read(`${pid}/stat`);
  // Its own user and system time, and those of its children that have ended.
  const ticks = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 15);
  const children = read(`${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  const parts = [...ticks.map((n) => Number(n) * TICK_MS), ...children.map(Number).map(familyMs)];
  return parts.reduce((sum, ms) => sum + ms, 0);
}

function read(path: string) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return ''; // It has ended.
  }
}

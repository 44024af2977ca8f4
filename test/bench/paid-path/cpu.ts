import { childrenOf, readProc } from '../proc.js';
import { sum } from '../statistics.js';

/** Linux shows CPU time in hundredths of a second. */
const TICK_MS = 10;

export type CpuMs = Record<string, number>;

/** Returns a function that gives the CPU time used since, by each process with its children. */
export function watchCpu(pids: Record<string, number>): () => CpuMs {
  const readAll = (): CpuMs => {
    const { user, system } = process.cpuUsage();
    const each = {
      ...Object.fromEntries(Object.entries(pids).map(([name, pid]) => [name, familyMs(pid)])),
      driver: (user + system) / 1_000,
    };
    const together = sum(Object.values(each));
    return { ...each, together, elsewhere: computerMs() - together };
  };
  const before = readAll();
  return () =>
    Object.fromEntries(Object.entries(readAll()).map(([name, ms]) => [name, ms - before[name]]));
}

function computerMs(): number {
  const [user, nice, system, , , irq, softIrq, stolen] = readProc('stat')
    .split(/\s+/, 9)
    .slice(1)
    .map(Number);
  return (user + nice + system + irq + softIrq + stolen) * TICK_MS;
}

function familyMs(pid: number): number {
  const stat = readProc(`${pid}/stat`);
  // Its own user and system time, and those of its children that have ended.
  const ticks = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 15);
  return sum(ticks.map(Number)) * TICK_MS + sum(childrenOf(pid).map(familyMs));
}

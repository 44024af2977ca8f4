import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Contender } from './contender.js';
import { until } from './lifetime.js';

/** Applies to the Node.js programs that are started from now on. */
export function allowProfiles(dir: string) {
  mkdirSync(dir, { recursive: true });
  const hook = new URL('profile-hook.js', import.meta.url).href;
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --import=${hook}`;
  process.env.BENCH_PROFILE_DIR = dir;
}

/** Leaves a profile of the work for each of the contender's own processes, if they are allowed. */
export async function profiled<T>(contender: Contender, label: string, work: () => Promise<T>) {
  const dir = process.env.BENCH_PROFILE_DIR;
  if (!dir) return work();
  const programs = Object.entries(contender.programs);
  const toggle = async (state: string) => {
    for (const [, pid] of programs) process.kill(pid, 'SIGUSR2');
    await until('the profiler', () =>
      programs.every(([, pid]) => existsSync(join(dir, `${pid}.${state}`))),
    );
  };

  await toggle('started');
  const result = await work();
  await toggle('done');
  for (const [program, pid] of programs) {
    const file = `${contender.name}-${program}-${label}.cpuprofile`;
    renameSync(join(dir, `${pid}.done`), join(dir, file));
  }
  return result;
}

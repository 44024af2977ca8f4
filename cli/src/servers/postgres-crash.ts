import { existsSync, readFileSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sendSignal } from '../processes/family.js';
import { listProcesses } from '../processes/process-table.js';

/**
 * Clears the two things that keep a killed PostgreSQL from starting again: backends too busy to
 * notice its death, and a lock file whose pid now belongs to a zombie or a stranger. Without
 * /proc, the server's own checks decide, and it starts once those are gone.
 */
export function clearAfterCrash(dataDir: string): void {
  const lockFile = join(dataDir, 'postmaster.pid');
  if (process.platform !== 'linux' || !existsSync(lockFile)) return;

  const realDataDir = realpathSync(dataDir);
  const serverPid = Number.parseInt(readFileSync(lockFile, 'utf8'), 10);
  const users = listProcesses().filter(({ pid }) => isPostgresIn(realDataDir, pid));
  if (users.some(({ pid }) => pid === serverPid)) return; // Someone started it by hand.

  for (const { pid } of users) sendSignal(pid, 'SIGKILL');
  // The server's shared memory still guards the data against any process that was missed.
  rmSync(lockFile);
}

function isPostgresIn(dataDir: string, pid: number): boolean {
  try {
    const program = basename(readlinkSync(`/proc/${pid}/exe`));
    return program === 'postgres' && readlinkSync(`/proc/${pid}/cwd`) === dataDir;
  } catch {
    return false; // It has ended, or it is not ours to look into.
  }
}

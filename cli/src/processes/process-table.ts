import { readdirSync, readFileSync } from 'node:fs';
import { execaSync } from 'execa';

/** Pids are reused, so a process is known by its pid together with the moment it started. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

export interface RunningProcess extends ProcessIdentity {
  parentPid: number;
  groupId: number;
}

/**
 * Every running process, or those whose pid `isWanted`. Zombies are left out: they hold nothing and
 * cannot be ended.
 */
export function listProcesses(isWanted: (pid: number) => boolean = () => true): RunningProcess[] {
  if (process.platform === 'linux') return listFromProc(isWanted);
  return listFromPs().filter(({ pid }) => isWanted(pid));
}

export function isSameProcess(a: ProcessIdentity, b: ProcessIdentity): boolean {
  return a.pid === b.pid && a.started === b.started;
}

// Small Linux images have no `ps`.
function listFromProc(isWanted: (pid: number) => boolean): RunningProcess[] {
  const bootId = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
  const pids = readdirSync('/proc').filter(
    (entry) => /^\d+$/.test(entry) && isWanted(Number(entry)),
  );
  return pids.flatMap((pid) => {
    let stat: string;
    try {
      stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    } catch {
      return []; // It ended after the folder was listed.
    }
    // The fields follow the program's name, which may itself hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const [state, parentPid, groupId] = fields;
    // A process shows as a zombie once its first thread ends, while others may still hold a port.
    if (state === 'Z' && Number(fields[17]) <= 1) return [];
    const started = `${bootId}:${Number(fields[19])}`;
    return { pid: Number(pid), parentPid: Number(parentPid), groupId: Number(groupId), started };
  });
}

function listFromPs(): RunningProcess[] {
  const { stdout } = execaSync('ps', ['-A', '-o', 'stat=,pid=,ppid=,pgid=,lstart='], {
    env: { LC_ALL: 'C', TZ: 'UTC' },
    lines: true,
  });
  return stdout.flatMap((line) => {
    const [state, pid, parentPid, groupId, ...date] = line.trim().split(/\s+/);
    if (state?.startsWith('Z')) return [];
    const started = date.join(' ');
    return { pid: Number(pid), parentPid: Number(parentPid), groupId: Number(groupId), started };
  });
}

import {
  isSameProcess,
  listProcesses,
  type RunningProcess,
} from '../../cli/src/processes/process-table.js';

export function descendantsOf(pid: number, table = listProcesses()): RunningProcess[] {
  return table
    .filter(({ parentPid }) => parentPid === pid)
    .flatMap((child) => [child, ...descendantsOf(child.pid, table)]);
}

export function stillRunning(processes: RunningProcess[]): RunningProcess[] {
  return listProcesses().filter((now) => processes.some((then) => isSameProcess(now, then)));
}

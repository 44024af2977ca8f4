import { childrenOf, readProc } from './proc.js';
import { sum } from './statistics.js';

const SAMPLE_MS = 50;

/** Returns a function that stops, and gives the peak of a process and its descendants in bytes. */
export function watchMemory(pid: number) {
  let peak = 0;
  const timer = setInterval(() => (peak = Math.max(peak, residentBytes(pid))), SAMPLE_MS).unref();
  return () => {
    clearInterval(timer);
    // The kernel's own record catches a peak that fell between two samples.
    return Math.max(peak, statusBytes(pid, 'VmHWM'));
  };
}

function residentBytes(pid: number): number {
  return statusBytes(pid, 'VmRSS') + sum(childrenOf(pid).map(residentBytes));
}

export function statusBytes(pid: number, field: string) {
  const [, kibibytes = 0] = new RegExp(`${field}:\\s+(\\d+)`).exec(readProc(`${pid}/status`)) ?? [];
  return 1_024 * Number(kibibytes);
}

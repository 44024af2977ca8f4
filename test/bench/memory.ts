import { readFileSync } from 'node:fs';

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
  const children = read(`${pid}/task/${pid}/children`).split(' ').filter(Boolean).map(Number);
  return children.reduce((sum, child) => sum + residentBytes(child), statusBytes(pid, 'VmRSS'));
}

export function statusBytes(pid: number, field: string) {
  const [, kibibytes = 0] = new RegExp(`${field}:\\s+(\\d+)`).exec(read(`${pid}/status`)) ?? [];
  return 1_024 * Number(kibibytes);
}

function read(path: string) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return ''; // It has ended.
  }
}

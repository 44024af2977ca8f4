import { closeSync, openSync, readSync, renameSync, statSync } from 'node:fs';

const ROTATE_BYTES = 20 * 1024 * 1024;
const TAIL_BYTES = 8 * 1024;
const TAIL_LINES = 20;

export interface OpenLog {
  fd: number;
  /** The last lines written since the log was opened. */
  tail(): string;
}

/** Opens a log for appending. One that has grown large is first set aside as `<file>.1`. */
export function openLog(file: string): OpenLog {
  if (sizeOf(file) > ROTATE_BYTES) renameSync(file, `${file}.1`);
  const openedAtByte = sizeOf(file);
  return { fd: openSync(file, 'a', 0o600), tail: () => readTail(file, openedAtByte) };
}

function readTail(file: string, fromByte: number): string {
  const fd = openSync(file, 'r');
  try {
    const buffer = Buffer.alloc(TAIL_BYTES);
    const length = readSync(fd, buffer, {
      position: Math.max(fromByte, sizeOf(file) - TAIL_BYTES),
    });
    return buffer.toString('utf8', 0, length).trimEnd().split('\n').slice(-TAIL_LINES).join('\n');
  } finally {
    closeSync(fd);
  }
}

function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

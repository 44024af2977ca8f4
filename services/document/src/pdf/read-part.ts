import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** Up to `sizeBytes` of a file, from its end if the position is negative. */
export function readPart(path: string, position: number, sizeBytes: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const start = position < 0 ? Math.max(fstatSync(file).size + position, 0) : position;
    const part = Buffer.alloc(sizeBytes);
    return part.subarray(0, readSync(file, part, 0, sizeBytes, start));
  } finally {
    closeSync(file);
  }
}

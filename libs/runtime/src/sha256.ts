import { createHash } from 'node:crypto';

/** Enough for a token, which is long and random. A password would need a slow hash. */
export function sha256(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

export function sha256Hex(text: string): string {
  return sha256(text).toString('hex');
}

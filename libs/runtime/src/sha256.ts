import { createHash } from 'node:crypto';

/** Enough for a token, which is long and random. A password would need a slow hash. */
export function sha256(data: string | Uint8Array): Buffer {
  return createHash('sha256').update(data).digest();
}

export function sha256Hex(data: string | Uint8Array): string {
  return sha256(data).toString('hex');
}

import { setTimeout } from 'node:timers/promises';

/** Waits, or returns early when the signal is aborted. */
export async function pause(durationMs: number, signal: AbortSignal): Promise<void> {
  await setTimeout(durationMs, undefined, { signal }).catch(() => undefined);
}

/** The wait after a number of failures: `firstMs` after one, then doubling up to `maxMs`. */
export function backoffMs(failures: number, firstMs: number, maxMs: number): number {
  return Math.min(firstMs * 2 ** Math.max(failures - 1, 0), maxMs);
}

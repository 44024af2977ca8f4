import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing and returns its value, or throws its last error. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  { timeoutMs = 20_000, intervalMs = 25 } = {},
): Promise<T> {
  const start = performance.now();
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() - start >= timeoutMs) throw error;
    }
    // A long wait asks less often, and leaves the processor to what it is waiting for.
    await sleep(Math.max(intervalMs, Math.min((performance.now() - start) / 10, 250)));
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '#libs/runtime';

/** Slow enough to stay within the default rate limit. */
const POLL_MS = 100;

export class GaveUp extends Error {}

/** Repeats the check until it neither throws nor returns undefined or false. */
export async function waitFor<T>(
  what: string,
  check: () => Promise<T | undefined | false>,
  signal: AbortSignal,
  timeoutMs = 60_000,
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    let cause = '';
    try {
      const result = await check();
      if (result !== undefined && result !== false) return result;
    } catch (error) {
      cause = `: ${messageOf(error)}`;
    }
    if (performance.now() > deadline) {
      throw new GaveUp(`Waited ${timeoutMs / 1_000} s for ${what}${cause}`);
    }
    await sleep(POLL_MS, undefined, { signal });
  }
}

import { pause } from '#libs/runtime';

const LIMIT_MS = 1_000;

/**
 * Waits for a round trip to the server while stopping. If the link is dead there is nothing to lose,
 * and the client may never settle the promise.
 */
export async function lastExchange(exchange: Promise<void> | undefined): Promise<void> {
  const timeLimit = new AbortController();
  await Promise.race([exchange?.catch(() => undefined), pause(LIMIT_MS, timeLimit.signal)]);
  timeLimit.abort();
}

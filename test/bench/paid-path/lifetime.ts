import { setTimeout as sleep } from 'node:timers/promises';
import { watchForInterruption } from '../../../cli/src/commands/interruption.js';

export const interruption = watchForInterruption();

/** Ends the run from outside the work in hand. */
export let abandon: (cause: unknown) => void;
const abandoned = new Promise<never>((_, reject) => (abandon = reject));
abandoned.catch(() => undefined); // The next scope reports it.
interruption.addEventListener('abort', () => abandon(interruption.reason));

const cleanUps: (() => unknown)[] = [];
let cleaning: Promise<unknown> = Promise.resolve();

export function defer(cleanUp: () => unknown) {
  cleanUps.push(cleanUp);
}

/** Afterwards undoes what the work deferred, the last first, even if it failed or was interrupted. */
export async function scoped<T>(work: () => Promise<T>): Promise<T> {
  const outer = cleanUps.length;
  try {
    return await Promise.race([work(), abandoned]);
  } finally {
    // An interruption ends nested scopes together, and their clean-ups must still take turns.
    for (const cleanUp of cleanUps.splice(outer).reverse())
      cleaning = cleaning.then(cleanUp).catch(console.error);
    await cleaning;
  }
}

/** Unlike `waitFor`, it lets an error through, and the caller chooses how often to look. */
export async function until(
  what: string,
  check: () => boolean | Promise<boolean>,
  { everyMs = 100, limitMs = 120_000 } = {},
) {
  const deadline = performance.now() + limitMs;
  while (!(await check())) {
    if (performance.now() > deadline) throw new Error(`Waited ${limitMs / 1_000} s for ${what}`);
    await sleep(everyMs);
  }
}

export function say(progress: string) {
  console.log(`${process.uptime().toFixed(0).padStart(4)} s  ${progress}`);
}

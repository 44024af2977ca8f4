/** A link that breaks sooner than this has not recovered, so its backoff goes on growing. */
const STABLE_MS = 10_000;

export interface RetryLimits {
  readonly linkRetryMs: number;
  readonly linkRetryMaxMs: number;
}

/** The failures in a row, after one more. `openForMs` is 0 if the link never opened. */
export function countFailure(failures: number, openForMs: number): number {
  return openForMs < STABLE_MS ? failures + 1 : 1;
}

/**
 * Doubles up to the limit. `chance`, from 0 to 1, takes off up to half, so that stores which lost
 * the centre at one instant do not come back at one instant.
 */
export function retryMs(failures: number, limits: RetryLimits, chance: number): number {
  const fullMs = Math.min(limits.linkRetryMs * 2 ** (failures - 1), limits.linkRetryMaxMs);
  return fullMs * (1 - chance / 2);
}

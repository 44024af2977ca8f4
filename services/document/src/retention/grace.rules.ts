export interface TimeLimits {
  readonly uploadUrlTtlMs: number;
  readonly convertTimeLimitMs: number;
  readonly composeTimeLimitMs: number;
  readonly previewTimeLimitMs: number;
}

/** For an upload that began just in time, or the store calls that follow a piece of work. */
const OVERRUN_MS = 30 * 60_000;

/** How long after a deletion something that began before it can still write to the store. */
export function graceMsOf(limits: TimeLimits): number {
  const { uploadUrlTtlMs, convertTimeLimitMs, composeTimeLimitMs, previewTimeLimitMs } = limits;
  return (
    Math.max(uploadUrlTtlMs, convertTimeLimitMs, composeTimeLimitMs, previewTimeLimitMs) +
    OVERRUN_MS
  );
}

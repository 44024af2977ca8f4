/**
 * A time limit on this computer. The monotonic clock cannot be set back, but may stand still while
 * the computer sleeps, so the limit has passed as soon as either it or the wall clock says so.
 */
export class Deadline {
  private constructor(
    private readonly monotonicMs: number,
    private readonly wallMs: number,
  ) {}

  static in(durationMs: number): Deadline {
    return new Deadline(performance.now() + durationMs, Date.now() + durationMs);
  }

  plus(durationMs: number): Deadline {
    return new Deadline(this.monotonicMs + durationMs, this.wallMs + durationMs);
  }

  remainingMs(): number {
    const leftMs = Math.min(this.monotonicMs - performance.now(), this.wallMs - Date.now());
    return Math.max(Math.floor(leftMs), 0);
  }

  hasPassed(): boolean {
    return this.remainingMs() === 0;
  }
}

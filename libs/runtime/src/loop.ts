import type { Log } from './log.js';
import { backoffMs } from './time.js';

const FIRST_RETRY_MS = 100;

/** Does some work, and returns how long to wait before the next step. */
type Step = (stopping: AbortSignal) => Promise<number>;

/** Repeats a step until stopped. One that throws is tried again after a growing, random wait. */
export class Loop {
  private readonly stopping = new AbortController();
  private isWoken = false;
  private endPause?: () => void;
  private running?: Promise<void>;

  constructor(
    private readonly name: string,
    private readonly step: Step,
    private readonly log: Log,
    private readonly maxRetryMs = 10_000,
  ) {}

  start(): void {
    this.running = this.run(this.stopping.signal);
  }

  wake(): void {
    this.isWoken = true;
    this.endPause?.();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.wake();
    await this.running;
  }

  private async run(stopping: AbortSignal): Promise<void> {
    let failures = 0;
    while (!stopping.aborted) {
      // Before the step, so that a wake-up during it is not lost.
      this.isWoken = false;
      const waitMs = await this.step(stopping).then(
        (askedMs) => {
          failures = 0;
          return askedMs;
        },
        (err: unknown) => {
          if (failures === 0 && !stopping.aborted)
            this.log.warn({ err }, `${this.name} failed; retrying`);
          // The jitter keeps a whole fleet from coming back at one instant.
          return backoffMs(++failures, FIRST_RETRY_MS, this.maxRetryMs) * (0.5 + Math.random() / 2);
        },
      );
      await this.pause(waitMs);
    }
  }

  /** Without an abort signal, which would build two errors for every wake-up. */
  private async pause(waitMs: number): Promise<void> {
    if (this.isWoken) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.endPause = resolve;
      timer = setTimeout(resolve, waitMs);
    });
    clearTimeout(timer);
  }
}

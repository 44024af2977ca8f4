import type { OnApplicationBootstrap, OnModuleDestroy } from '@nestjs/common';
import type { Log } from './log.js';
import { pause } from './time.js';

/**
 * Work that is found in the database rather than remembered, so that it survives a restart and any
 * replica can do it. A pass runs at each interval and whenever it is woken, never two at once.
 */
export abstract class Sweep implements OnApplicationBootstrap, OnModuleDestroy {
  private alarm = new AbortController();
  private stopping = false;
  private running?: Promise<void>;

  constructor(
    protected readonly log: Log,
    private readonly intervalMs: number,
  ) {}

  /** Does one bounded batch, and returns whether more may be waiting. */
  protected abstract pass(): Promise<boolean>;

  wake(): void {
    this.alarm.abort();
  }

  onApplicationBootstrap(): void {
    this.running = this.run();
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    this.wake();
    await this.running;
  }

  private async run(): Promise<void> {
    while (!this.stopping) {
      // Set before the pass, so that a wake-up during it is not lost.
      this.alarm = new AbortController();
      const more = await this.pass().catch((err: unknown) => {
        this.log.warn({ err, sweep: this.constructor.name }, 'A sweep failed and will run again');
        return false;
      });
      if (!more) await pause(this.intervalMs, this.alarm.signal);
    }
  }
}

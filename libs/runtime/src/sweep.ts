import type { OnApplicationBootstrap, OnModuleDestroy } from '@nestjs/common';
import type { Log } from './log.js';
import { Loop } from './loop.js';

/**
 * Work that is found in the database rather than remembered, so that it survives a restart and any
 * replica can do it. A pass runs at each interval and whenever it is woken, never two at once.
 */
export abstract class Sweep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;

  constructor(
    protected readonly log: Log,
    intervalMs: number,
  ) {
    const step = async (): Promise<number> => ((await this.pass()) ? 0 : intervalMs);
    this.loop = new Loop(this.constructor.name, step, log, Math.min(intervalMs, 10_000));
  }

  /** Does one bounded batch, and returns whether more may be waiting. */
  protected abstract pass(): Promise<boolean>;

  wake(): void {
    this.loop.wake();
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }
}

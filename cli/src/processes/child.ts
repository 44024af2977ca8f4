import { setTimeout as sleep } from 'node:timers/promises';
import { Run } from './run.js';
import type { ChildSpec } from './run.js';

const FIRST_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 5_000;
/** A child that has stayed up this long starts again from the shortest wait. */
const STABLE_MS = 10_000;

export interface ChildListener {
  changed(): void;
  died(reason: string): void;
  revived(): void;
}

/** Keeps one named program running, from `start()` until `stop()`. */
export class Child {
  run: Run | undefined;
  private wanted: AbortController | undefined;

  constructor(
    private readonly spec: ChildSpec,
    private readonly logFile: string,
    private readonly listener: ChildListener,
  ) {}

  get active(): boolean {
    return this.wanted !== undefined;
  }

  /** A first start that fails is not retried: its cause is more likely to last than to pass. */
  async start(): Promise<void> {
    const wanted = (this.wanted = new AbortController());
    try {
      const run = await this.launch();
      void this.keepAlive(run, wanted.signal);
    } catch (error) {
      if (this.wanted === wanted) this.wanted = undefined;
      throw error;
    }
  }

  async stop(signal?: NodeJS.Signals): Promise<void> {
    this.wanted?.abort();
    this.wanted = undefined;
    await this.run?.stop(signal);
    this.listener.changed();
  }

  private async launch(): Promise<Run> {
    const run = (this.run = new Run(this.spec, this.logFile));
    try {
      this.listener.changed();
      await run.waitUntilReady();
      return run;
    } catch (error) {
      await run.stop('SIGKILL');
      throw error;
    } finally {
      this.listener.changed();
    }
  }

  private async keepAlive(first: Run, stopped: AbortSignal): Promise<void> {
    let next = Promise.resolve(first);
    let backoffMs = FIRST_BACKOFF_MS;
    for (;;) {
      let reason: string;
      try {
        const run = await next;
        if (run !== first) this.listener.revived();
        const readyAt = performance.now();
        reason = `${this.spec.name} ${await run.ended}`;
        if (performance.now() - readyAt > STABLE_MS) backoffMs = FIRST_BACKOFF_MS;
      } catch (error) {
        reason = (error as Error).message;
      }
      if (stopped.aborted) return;
      this.listener.changed();
      this.listener.died(reason);

      next = sleep(backoffMs, undefined, { signal: stopped }).then(() => this.launch());
      backoffMs = Math.min(backoffMs * 2, MAX_BACKOFF_MS);
    }
  }
}

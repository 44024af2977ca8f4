import { once } from 'node:events';
import { pause } from '#libs/runtime';
import type { CentreLink } from './centre-link.js';
import { probe } from './probe.js';
import { countFailure } from './retry.rules.js';

export interface Overseer {
  opened(): void;
  /** The link has broken, or has failed to open. */
  failed(cause: unknown): void;
  retryMs(failures: number): number;
}

/** Opens a link, holds it until a probe fails, and opens it again after a backoff. */
export class KeepLink {
  private doubted = new AbortController();
  private open = false;

  constructor(
    readonly link: CentreLink,
    private readonly overseer: Overseer,
  ) {}

  get isOpen(): boolean {
    return this.open;
  }

  /** One failed call may be the fault of that call alone, so a probe decides. */
  readonly doubt = (): void => this.doubted.abort();

  async run(stopping: AbortSignal, failures = 0): Promise<void> {
    stopping.addEventListener('abort', this.doubt);
    for (;;) {
      if (failures > 0) await pause(this.overseer.retryMs(failures), stopping);
      if (stopping.aborted) return;
      failures = countFailure(failures, await this.attempt(stopping));
    }
  }

  /** Returns for how long the link was open. */
  private async attempt(stopping: AbortSignal): Promise<number> {
    let openedAtMs: number | undefined;
    try {
      this.doubted = new AbortController();
      await this.link.open(this.doubt, stopping);
      stopping.throwIfAborted();
      openedAtMs = performance.now();
      this.open = true;
      this.overseer.opened();
      await this.hold(stopping);
    } catch (cause) {
      this.open = false;
      if (!stopping.aborted) this.overseer.failed(cause);
    }
    await this.link.close();
    return openedAtMs === undefined ? 0 : performance.now() - openedAtMs;
  }

  private async hold(stopping: AbortSignal): Promise<never> {
    for (;;) {
      if (!this.doubted.signal.aborted) await once(this.doubted.signal, 'abort');
      stopping.throwIfAborted();
      this.doubted = new AbortController();
      await probe(this.link);
    }
  }
}

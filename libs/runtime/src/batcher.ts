export interface BatchLimits {
  /** The most items in one batch. */
  readonly size: number;
  /** The most batches under way at once. */
  readonly concurrency: number;
  /** How long even the first item waits for others. */
  readonly leastMs?: number;
}

/** How long items gather behind a batch before they take it to be stuck, and start beside it. */
const PATIENCE_MS = 100;

/** Items come in bursts. After a batch of several, the first of the next waits for the others. */
const LINGER_MS = 5;

const LEISURE_MS = 20;

/** As long as the pool lets a caller wait. Without it an outage would queue work without end. */
const MAX_WAIT_MS = 5_000;

interface Waiting<Item, Result> {
  readonly item: Item;
  readonly key?: string;
  readonly sinceMs: number;
  /** It was in a batch that failed, perhaps because of it. */
  readonly isAlone?: boolean;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Starts an item at once when idle, and otherwise gathers items into the next batch, so batches
 * grow with the load and cost nothing without it. `run` must do all of a batch or none of it: the
 * items of one that fails are run again one by one, and only then does an item fail.
 */
export class Batcher<Item, Result> {
  private waiting: Waiting<Item, Result>[] = [];
  private readonly keysInHand = new Set<string | undefined>();
  private running = 0;
  private wasBusy = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly run: (items: Item[]) => Promise<Result[]>,
    private readonly limits: BatchLimits,
  ) {}

  /** For bookkeeping that nobody is waiting for, which gathers a little longer and has no result. */
  static of<Item>(run: (items: Item[]) => Promise<void>, size: number): Batcher<Item, void> {
    return new Batcher((items) => run(items).then(() => []), {
      size,
      concurrency: 2,
      leastMs: LEISURE_MS,
    });
  }

  /** Items with the same key need the same lock, so they are kept out of batches that run side by side. */
  add(item: Item, key?: string): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, key, sinceMs: performance.now(), resolve, reject });
      this.startDue();
    });
  }

  private startDue(): void {
    clearTimeout(this.timer);
    this.dropOverdue();
    const nextStartMs = this.startBatches();
    if (this.waiting.length === 0) return;

    // Behind batches that are stuck nothing else may happen, and the wait must still end.
    const oldestMs = this.waiting.reduce((ms, { sinceMs }) => Math.min(ms, sinceMs), Infinity);
    const wakeMs = Math.min(nextStartMs, oldestMs + MAX_WAIT_MS);
    this.timer = setTimeout(() => this.startDue(), Math.max(0, wakeMs - performance.now()));
  }

  /** Returns when the next batch is due: never, if it needs another to end first. */
  private startBatches(): number {
    const { size, concurrency, leastMs = 0 } = this.limits;
    while (this.running < concurrency) {
      const ready = this.waiting.filter(
        ({ key }) => key === undefined || !this.keysInHand.has(key),
      );
      if (!ready[0]) break;
      const { isAlone, sinceMs } = ready[0];
      const gatherMs = this.running > 0 ? PATIENCE_MS : this.wasBusy ? LINGER_MS : 0;
      const dueMs = sinceMs + Math.max(gatherMs, leastMs);
      if (dueMs > performance.now() && !isAlone && ready.length < size) return dueMs;

      const batch = isAlone ? [ready[0]] : ready.filter((one) => !one.isAlone).slice(0, size);
      this.waiting = this.waiting.filter((one) => !batch.includes(one));
      void this.settle(batch);
    }
    return Infinity;
  }

  private dropOverdue(): void {
    const tooOldMs = performance.now() - MAX_WAIT_MS;
    const overdue = this.waiting.filter(({ sinceMs }) => sinceMs <= tooOldMs);
    if (overdue.length === 0) return;
    this.waiting = this.waiting.filter(({ sinceMs }) => sinceMs > tooOldMs);
    const error = new Error(`Waited ${MAX_WAIT_MS} ms for a turn at the database`);
    for (const one of overdue) one.reject(Object.assign(error, { code: 'ETIMEDOUT' }));
  }

  private async settle(batch: Waiting<Item, Result>[]): Promise<void> {
    this.running += 1;
    this.wasBusy = batch.length > 1;
    for (const { key } of batch) this.keysInHand.add(key);
    try {
      const results = await this.run(batch.map(({ item }) => item));
      for (const [index, one] of batch.entries()) one.resolve(results[index] as Result);
    } catch (error) {
      if (batch.length === 1) batch[0]?.reject(error);
      else
        this.waiting.unshift(
          ...batch.map((one) => ({ ...one, isAlone: true, sinceMs: performance.now() })),
        );
    }
    for (const { key } of batch) this.keysInHand.delete(key);
    this.running -= 1;
    this.startDue();
  }
}

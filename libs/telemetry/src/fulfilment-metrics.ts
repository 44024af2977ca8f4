import { Injectable } from '@nestjs/common';
import { type Counter, type Histogram, Metrics } from './metrics.js';

/** `unsent` is provably undelivered and is refunded. `unanswered` goes to review. */
type Stage = 'unsent' | 'unanswered';

interface Commits {
  afterCommit(action: () => unknown): void;
}

/** What every kind of machine is measured by. The `service` label tells the kinds apart. */
@Injectable()
export class FulfilmentMetrics {
  private readonly confirmation: Histogram;
  private readonly timeouts: Counter<'stage'>;

  constructor(metrics: Metrics) {
    this.confirmation = metrics.histogram({
      name: 'scanvend_device_confirmation_seconds',
      help: 'From the first dispense, or the submit gate, until the machine said how it ended.',
      buckets: [0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300, 900],
    });
    this.timeouts = metrics.counter(
      {
        name: 'scanvend_orders_timed_out_total',
        help: 'Paid orders whose machine did not take them, or did not answer, in time.',
        labelNames: ['stage'],
      },
      [{ stage: 'unsent' }, { stage: 'unanswered' }],
    );
  }

  confirmed(tx: Commits, sentAt: Date, answeredAt: Date): void {
    tx.afterCommit(() => this.confirmation.observe(secondsBetween(sentAt, answeredAt)));
  }

  timedOut(tx: Commits, stage: Stage): void {
    tx.afterCommit(() => this.timeouts.inc({ stage }));
  }
}

/** Never below zero, though the two times may be from different clocks. */
export function secondsBetween(earlier: Date, later: Date): number {
  return Math.max(later.getTime() - earlier.getTime(), 0) / 1_000;
}

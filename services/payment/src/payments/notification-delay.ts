import type { Histogram, Metrics } from '#libs/telemetry';

/** How a payment was learnt of. By a query means that its notification was late or lost. */
export type Source = 'notification' | 'query';

export function notificationDelay(metrics: Metrics): Histogram<'source'> {
  return metrics.histogram(
    {
      name: 'scanvend_notification_delay_seconds',
      help: "From WeChat's time of payment, which is in whole seconds, until it was committed here.",
      labelNames: ['source'],
      buckets: [1, 2, 3, 5, 10, 20, 30, 60, 120, 300, 900],
    },
    [{ source: 'notification' }, { source: 'query' }],
  );
}

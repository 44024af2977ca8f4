import { Injectable } from '@nestjs/common';
import { Database } from '#libs/messaging';
import { Metrics, type Sample } from '#libs/telemetry';

/** What waits for staff, over all tenants. Every replica reports the same figures. */
@Injectable()
export class ReviewMetrics {
  constructor(metrics: Metrics, database: Database) {
    metrics.gauge(
      { name: 'scanvend_orders_in_review', help: 'Paid orders that wait for staff to decide.' },
      () =>
        database.query<Sample>(
          `SELECT count(*)::integer AS value FROM orders WHERE fulfilment = 'review'`,
        ),
    );
    metrics.gauge(
      {
        name: 'scanvend_review_wait_seconds',
        help: 'How long the oldest order in review has waited, or 0 if there is none.',
      },
      () =>
        database.query<Sample>(
          `SELECT greatest(extract(epoch FROM now() - min(waiting_since)), 0)::float8 AS value
           FROM orders WHERE fulfilment = 'review'`,
        ),
    );
  }
}

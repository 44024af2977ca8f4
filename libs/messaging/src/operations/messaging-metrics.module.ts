import { type DynamicModule, Injectable, Module } from '@nestjs/common';
import { Metrics } from '#libs/telemetry';
import { Database } from '../database/database.js';
import { countWaitingDeadLetters } from '../inbox/dead-letter.queries.js';
import { Link } from '../nats/link.js';
import { findOutboxLag } from '../outbox/outbox.queries.js';

@Injectable()
class LinkGauges {
  constructor(metrics: Metrics, link: Link) {
    metrics.check(
      { name: 'scanvend_nats_up', help: 'Whether this replica is connected to NATS.' },
      () => link.isUp,
    );
  }
}

/** Every replica reports the same tables, so take the `max` of these and not the `sum`. */
@Injectable()
class DatabaseGauges {
  constructor(metrics: Metrics, database: Database) {
    metrics.check(
      { name: 'scanvend_database_up', help: 'Whether PostgreSQL answered during this scrape.' },
      () => database.query('SELECT').then(() => true),
    );
    metrics.gauge(
      {
        name: 'scanvend_outbox_lag_seconds',
        help: 'The age of the oldest event that is unsent, or sent and not yet confirmed.',
        labelNames: ['state'],
      },
      async () => {
        const lags = await findOutboxLag(database);
        return lags.map(({ state, seconds }) => ({ labels: { state }, value: seconds }));
      },
    );
    metrics.gauge(
      { name: 'scanvend_dead_letters', help: 'Events that failed for good and wait for a replay.' },
      async () => [{ value: await countWaitingDeadLetters(database) }],
    );
  }
}

/** The state of a central service's connections, outbox and dead letters, read at each scrape. */
@Module({})
export class MessagingMetricsModule {
  static for({ hasDatabase }: { hasDatabase: boolean }): DynamicModule {
    const providers = hasDatabase ? [LinkGauges, DatabaseGauges] : [LinkGauges];
    return { module: MessagingMetricsModule, providers };
  }
}

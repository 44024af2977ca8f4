import { IsOptional } from 'class-validator';
import {
  Checked,
  ChoiceSetting,
  CredsFileSetting,
  IntegerSetting,
  TextSetting,
  UrlListSetting,
  UrlSetting,
} from './settings.js';

/** What every service reads. */
export class ServiceSettings {
  /** `production` refuses the sandbox's addresses and made-up keys. No other value means anything. */
  @IsOptional()
  @TextSetting('NODE_ENV')
  nodeEnv?: string;

  @ChoiceSetting('LOG_LEVEL', ['debug', 'info', 'warn', 'error', 'silent'])
  logLevel = 'info';

  /** For a cluster, each node's URL, with commas between them. */
  @UrlListSetting('NATS_URL', ['nats', 'tls'])
  natsUrl!: string;

  @IsOptional()
  @CredsFileSetting('NATS_CREDS_FILE')
  natsCredsFile?: string;

  /** How many nodes keep the stream and its consumers. A stream that has more is left so. */
  @IntegerSetting('NATS_STREAM_REPLICAS', 1, 5)
  natsStreamReplicas = 1;

  @TextSetting('HOST')
  host = '127.0.0.1';

  /** Without a port the service does not listen for HTTP. 0 picks a free one. */
  @IsOptional()
  @IntegerSetting('PORT', 0, 65_535)
  port?: number;

  /** How many reverse proxies stand in front, and so how much of X-Forwarded-For to believe. */
  @IntegerSetting('TRUSTED_PROXIES', 0, 8)
  trustedProxies = 0;

  /** How long to keep serving after SIGTERM, unready, while the load balancer finds that out. */
  @Checked((delayMs, { stopTimeoutMs }: ServiceSettings) =>
    Number(delayMs) >= stopTimeoutMs
      ? 'STOP_DELAY_MS must be less than STOP_TIMEOUT_MS'
      : undefined,
  )
  @IntegerSetting('STOP_DELAY_MS', 0, 600_000)
  stopDelayMs = 0;

  /** This long after SIGTERM the process ends, whatever it still has in hand. */
  @IntegerSetting('STOP_TIMEOUT_MS', 1, 3_600_000)
  stopTimeoutMs = 25_000;

  /** Without a port the service does not serve metrics. 0 picks a free one. */
  @IsOptional()
  @IntegerSetting('METRICS_PORT', 0, 65_535)
  metricsPort?: number;

  /** An OpenTelemetry collector. Without one nothing is traced. */
  @IsOptional()
  @UrlSetting('OTEL_EXPORTER_OTLP_ENDPOINT', ['http', 'https'])
  otlpEndpoint?: string;
}

/** What every service with a database reads. */
export class StatefulSettings extends ServiceSettings {
  @UrlSetting('DATABASE_URL', ['postgres', 'postgresql'])
  databaseUrl!: string;

  /** With `await`, the service leaves its migrations to `scanvend migrate` and waits for them. */
  @ChoiceSetting('DATABASE_MIGRATIONS', ['apply', 'await'])
  databaseMigrations: 'apply' | 'await' = 'apply';

  @IntegerSetting('DATABASE_POOL_SIZE', 2, 200)
  databasePoolSize = 10;

  /** Transactions at once, for each subject in each replica. */
  @IntegerSetting('EVENT_CONCURRENCY', 1, 100)
  eventConcurrency = 4;

  /** Under load, the most events or notifications that share one transaction. */
  @IntegerSetting('COMMIT_BATCH', 1, 100)
  commitBatch = 32;

  @IntegerSetting('EVENT_MAX_ATTEMPTS', 1, 100)
  eventMaxAttempts = 10;

  /** The pause after the first failed attempt. It doubles, up to a minute. */
  @IntegerSetting('EVENT_RETRY_MS', 1, 60_000)
  eventRetryMs = 500;

  /** How long an event waits for a replica that has died before another one gets it. */
  @IntegerSetting('EVENT_ACK_WAIT_MS', 100, 600_000)
  eventAckWaitMs = 10_000;

  /** When to ask a sent event's consumers whether they have it. It doubles with each resend. */
  @IntegerSetting('OUTBOX_CONFIRM_MS', 10, 600_000)
  outboxConfirmMs = 5_000;

  /** How often to look for work whose deadline has passed or whose wake-up was lost. */
  @IntegerSetting('SWEEP_INTERVAL_MS', 10, 600_000)
  sweepIntervalMs = 1_000;
}

import { Socket } from 'node:net';
import type { DataSource, MigrationInterface } from 'typeorm';
import type { Log } from './log.js';
import type { StatefulSettings } from './service-settings.js';

/** Migrations define the tables and their constraints; entities only map the columns. */
export interface Schema {
  readonly entities: readonly (new () => object)[];
  readonly migrations: readonly (new () => MigrationInterface)[];
}

/** A stuck statement or an abandoned transaction would hold an order's lock for ever. */
const STUCK_AFTER_MS = 30_000;

/**
 * By then the server would have ended the statement, and the pool an idle connection. So the server
 * has gone without a reset, as in a failover, and TCP would take many minutes to say so.
 */
const SILENCE_MS = STUCK_AFTER_MS + 5_000;

/** Connects to the schema that the role's `search_path` selects. A `silenceMs` of 0 is no limit. */
export async function openDataSource(
  settings: Pick<StatefulSettings, 'databaseUrl' | 'databasePoolSize'>,
  schema: Schema,
  log: Log,
  silenceMs = SILENCE_MS,
): Promise<DataSource> {
  // Loaded on demand: it is large, and the agent, the gateway and the command line need none of it.
  const { DataSource, DefaultNamingStrategy } = await import('typeorm');
  const { snakeCase } = await import('typeorm/util/StringUtils.js');

  class SnakeCaseColumns extends DefaultNamingStrategy {
    override columnName(property: string, customName: string | undefined): string {
      return customName ?? snakeCase(property);
    }
  }

  return new DataSource({
    type: 'postgres',
    url: settings.databaseUrl,
    entities: [...schema.entities],
    migrations: [...schema.migrations],
    namingStrategy: new SnakeCaseColumns(),
    installExtensions: false,
    poolSize: settings.databasePoolSize,
    connectTimeoutMS: 5_000,
    poolErrorHandler: (err: unknown) => log.warn({ err }, 'An idle database connection broke'),
    extra: {
      keepAlive: true,
      pipeline: true,
      stream: () => socketThatGivesUp(silenceMs),
      // With stale statistics PostgreSQL would compile a statement of milliseconds, for seconds.
      options: '-c jit=off',
      statement_timeout: STUCK_AFTER_MS,
      idle_in_transaction_session_timeout: STUCK_AFTER_MS,
    },
  }).initialize();
}

function socketThatGivesUp(silenceMs: number): Socket {
  const socket = new Socket();
  return socket.setTimeout(silenceMs, () => {
    socket.destroy(new Error(`Connection terminated after ${silenceMs} ms of silence`));
  });
}

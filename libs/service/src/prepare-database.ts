import {
  backoffMs,
  InvalidSettings,
  isDatabaseOutage,
  type Log,
  messageOf,
  pause,
  type ServiceSettings,
  StatefulSettings,
} from '#libs/runtime';
import type { ServiceDefinition } from './definition.js';
import { migrateService, pendingMigrations } from './migrate.js';
import { standBy } from './probes.js';

const FIRST_RETRY_MS = 100;
const MAX_RETRY_MS = 2_000;

const TOO_MANY_CONNECTIONS = '53300';

/** A refused login, or a missing database, schema or right. */
const WRONG_URL_CODE = /^(28\w{3}|3D000|3F000|42501)$/;

/** Resolves once the schema is up to date, however long that takes. Throws if `stopping` aborts. */
export async function prepareDatabase(
  service: ServiceDefinition,
  settings: ServiceSettings,
  log: Log,
  stopping: AbortSignal = new AbortController().signal,
): Promise<void> {
  if (!(settings instanceof StatefulSettings)) return;
  let obstacle = await tryDatabase(service, settings, log);
  if (obstacle === undefined) return;

  const standIn = await standBy(settings);
  try {
    let logged;
    for (let failures = 1; obstacle !== undefined; failures++) {
      if (obstacle !== logged) log.warn({ reason: obstacle }, 'Waiting for the database');
      logged = obstacle;
      await pause(backoffMs(failures, FIRST_RETRY_MS, MAX_RETRY_MS), stopping);
      stopping.throwIfAborted();
      obstacle = await tryDatabase(service, settings, log);
    }
  } finally {
    await standIn.close();
  }
}

/** Returns what there is to wait for, if anything. A migration that fails is thrown. */
async function tryDatabase(
  service: ServiceDefinition,
  { databaseUrl, databaseMigrations }: StatefulSettings,
  log: Log,
): Promise<string | undefined> {
  try {
    if (databaseMigrations === 'await' && service.schema) {
      const pending = await pendingMigrations(service.schema, databaseUrl, log);
      if (pending.length > 0) return `scanvend migrate has not yet run ${pending.join(', ')}`;
    } else {
      const migrations = await migrateService(service, databaseUrl, log);
      if (migrations.length > 0) log.info({ migrations }, 'Migrated the database');
    }
    return undefined;
  } catch (error) {
    const { code = '' } = Object(error) as { code?: string };
    const reason = messageOf(error) || code;
    const isRefused = WRONG_URL_CODE.test(code);
    // With `await` the role may be still to come, and PostgreSQL calls that a wrong password too.
    if (isRefused && databaseMigrations === 'apply') {
      throw new InvalidSettings(`DATABASE_URL is refused: ${reason}`, { cause: error });
    }
    if (isRefused || isDatabaseOutage(error) || code === TOO_MANY_CONNECTIONS) {
      return `DATABASE_URL does not work yet: ${reason}`;
    }
    // Only a statement's error has this. Any other comes from connecting, as TLS's do.
    if ('driverError' in Object(error)) throw error;
    throw new InvalidSettings(`DATABASE_URL cannot be used: ${reason}`, { cause: error });
  }
}

import type { Log, Schema } from '#libs/runtime';
import type { ServiceDefinition } from './definition.js';
import { withSchema } from './with-schema.js';

/**
 * Runs the migrations that the service's schema lacks, and returns their names. They run in one
 * transaction, under a lock: replicas start together, and a failure changes nothing.
 */
export async function migrateService(
  { schema }: ServiceDefinition,
  databaseUrl: string,
  log: Log,
): Promise<string[]> {
  if (!schema) return [];
  const { MigrationExecutor } = await import('typeorm');
  // A migration may work in silence for any length of time.
  const applied = await withSchema(schema, { databaseUrl, log, silenceMs: 0 }, (dataSource) =>
    dataSource.transaction(async (manager) => {
      await manager.query('SET LOCAL statement_timeout = 0');
      await manager.query('SELECT pg_advisory_xact_lock(hashtext(current_schema()))');
      return new MigrationExecutor(dataSource, manager.queryRunner).executePendingMigrations();
    }),
  );
  return applied.map(({ name }) => name);
}

/** Those that only a later release knows of do not count, so an old replica can still start. */
export async function pendingMigrations(
  schema: Schema,
  databaseUrl: string,
  log: Log,
): Promise<string[]> {
  const { MigrationExecutor } = await import('typeorm');
  const pending = await withSchema(schema, { databaseUrl, log }, (dataSource) =>
    new MigrationExecutor(dataSource).getPendingMigrations(),
  );
  return pending.map(({ name }) => name);
}

import type { DataSource } from 'typeorm';
import { DatabaseModule } from '#libs/messaging';
import { type Log, openDataSource, type Schema } from '#libs/runtime';
import type { ServiceDefinition } from './definition.js';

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
  const applied = await withSchema(schema, databaseUrl, log, (dataSource) =>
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
  const pending = await withSchema(schema, databaseUrl, log, (dataSource) =>
    new MigrationExecutor(dataSource).getPendingMigrations(),
  );
  return pending.map(({ name }) => name);
}

async function withSchema<T>(
  schema: Schema,
  databaseUrl: string,
  log: Log,
  work: (dataSource: DataSource) => Promise<T>,
): Promise<T> {
  const { migrations } = DatabaseModule.wholeSchema(schema);
  const settings = { databaseUrl, databasePoolSize: 2 };
  // A migration may work in silence for any length of time.
  const dataSource = await openDataSource(settings, { entities: [], migrations }, log, 0);
  try {
    return await work(dataSource);
  } finally {
    await dataSource.destroy();
  }
}

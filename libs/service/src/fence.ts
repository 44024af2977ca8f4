import type { DataSource } from 'typeorm';
import { markRestore } from '#libs/messaging';
import type { Log } from '#libs/runtime';
import type { ServiceDefinition } from './definition.js';
import { withSchema } from './with-schema.js';

/** Makes a stopped service's restored data safe to start on. Returns what `afterRestore` says. */
export async function fenceService(
  service: ServiceDefinition,
  databaseUrl: string,
  log: Log,
): Promise<string | undefined> {
  const { name, schema } = service;
  if (!schema) return undefined;
  return withSchema(schema, { databaseUrl, log }, async (dataSource) => {
    await refuseLaterRelease(name, dataSource);
    return markRestore(name, dataSource, log, (tx) => service.afterRestore?.(tx));
  });
}

/** Its data may hold a kind of unfinished work that this release would overlook. */
async function refuseLaterRelease(service: string, dataSource: DataSource): Promise<void> {
  const { MigrationExecutor } = await import('typeorm');
  const known = dataSource.migrations.map((migration) => migration.constructor.name);
  const applied = await new MigrationExecutor(dataSource).getExecutedMigrations();
  const later = applied.find(({ name }) => !known.includes(name));
  if (later) {
    throw new Error(`The data of ${service} is from a later release (${later.name}). Use that.`);
  }
}

import type { DataSource } from 'typeorm';
import { DatabaseModule } from '#libs/messaging';
import { type Log, openDataSource, type Schema } from '#libs/runtime';

interface Access {
  readonly databaseUrl: string;
  readonly log: Log;
  readonly silenceMs?: number;
}

/** For work on a service's data while the service is not running. */
export async function withSchema<T>(
  schema: Schema,
  { databaseUrl, log, silenceMs }: Access,
  work: (dataSource: DataSource) => Promise<T>,
): Promise<T> {
  const settings = { databaseUrl, databasePoolSize: 2 };
  const whole = DatabaseModule.wholeSchema(schema);
  const dataSource = await openDataSource(settings, whole, log, silenceMs);
  try {
    return await work(dataSource);
  } finally {
    await dataSource.destroy();
  }
}

import { randomBytes } from 'node:crypto';
import {
  ensureDatabase,
  provisionService,
  withClient,
} from '../../cli/src/servers/postgres-roles.js';

export interface TestDatabase {
  /** The DATABASE_URL of the service's own role, which owns an empty schema. */
  url: string;
  drop(): Promise<void>;
}

/** A fresh database on the PostgreSQL that the whole test run shares. */
export async function createDatabase(service = 'test'): Promise<TestDatabase> {
  const serverUrl = process.env.SCANVEND_TEST_POSTGRES_URL;
  if (!serverUrl) throw new Error("There is no PostgreSQL: Jest's global setup has not run");

  const database = `test_${randomBytes(8).toString('hex')}`;
  return {
    url: await provisionService(await ensureDatabase(serverUrl, database), service),
    async drop() {
      await withClient(serverUrl, (client) =>
        client.query(`DROP DATABASE IF EXISTS ${database} WITH (FORCE)`),
      );
    },
  };
}

import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createLog, sha256Hex } from '#libs/runtime';
import { migrateService, type ServiceDefinition } from '#libs/service';
import {
  ensureDatabase,
  provisionService,
  urlOfDatabase,
  withClient,
} from '../../cli/src/servers/postgres-roles.js';
import { runDir } from './temp.js';

export interface TestDatabase {
  /** The DATABASE_URL of the service's own role. */
  url: string;
  drop(): Promise<void>;
}

/** A fresh database on the PostgreSQL that the whole test run shares. The role's schema is empty. */
export async function createDatabase(service = 'test'): Promise<TestDatabase> {
  return handleOf(await provisionService(await ensureDatabase(serverUrl(), newName()), service));
}

/** One that the service's migrations have run in. They run once, and the result is copied. */
export function createMigratedDatabase(service: ServiceDefinition): Promise<TestDatabase> {
  const key = sha256Hex([service.name, ...(service.schema?.migrations ?? [])].join());
  const urlFile = join(runDir(), `template-${key}`);
  return withClient(serverUrl(), async (server) => {
    await server.query('SELECT pg_advisory_lock(hashtext($1))', [key]);
    if (!existsSync(urlFile)) {
      const { url } = await createDatabase(service.name);
      await migrateService(service, url, createLog(service.name, 'silent'));
      writeFileSync(urlFile, url);
    }
    const [template, copy] = [readFileSync(urlFile, 'utf8'), newName()];
    // It takes half the work of the default, and is all that a server before 15 can do.
    const { rows } = await server.query('SHOW server_version_num');
    const strategy = Number(rows[0].server_version_num) >= 150_000 ? 'STRATEGY FILE_COPY' : '';
    await server.query(`CREATE DATABASE ${copy} TEMPLATE ${nameIn(template)} ${strategy}`);
    return handleOf(urlOfDatabase(template, copy));
  });
}

const newName = () => `test_${randomBytes(8).toString('hex')}`;
const nameIn = (url: string) => new URL(url).pathname.slice(1);

function serverUrl() {
  const url = process.env.SCANVEND_TEST_POSTGRES_URL;
  if (!url) throw new Error("There is no PostgreSQL: Jest's global setup has not run");
  return url;
}

function handleOf(url: string): TestDatabase {
  return {
    url,
    async drop() {
      await withClient(serverUrl(), (server) =>
        server.query(`DROP DATABASE IF EXISTS ${nameIn(url)} WITH (FORCE)`),
      );
    },
  };
}

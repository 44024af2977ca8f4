import { join } from 'node:path';
import { LOOPBACK } from '../processes/ports.js';
import type { Supervisor } from '../processes/supervisor.js';
import { findServerFor, initialise, openCluster, SUPERUSER } from './postgres-cluster.js';
import { clearAfterCrash } from './postgres-crash.js';
import { ensureDatabase, provisionService, withClient } from './postgres-roles.js';
import { keepSecret, makePrivateDir } from './private-files.js';

/** The data still survives a crash of PostgreSQL, but not one of the computer. */
const THROW_AWAY = {
  fsync: 'off',
  full_page_writes: 'off',
  wal_level: 'minimal',
  max_wal_senders: 0,
};

export interface PostgresOptions {
  dir: string;
  port: number;
  /** False saves writes to the disk, for data that will be thrown away. */
  durable?: boolean;
}

export interface Postgres {
  /** The superuser's URL for the `scanvend` database. */
  adminUrl: string;
  /** Gives the service its own role and schema, and returns its DATABASE_URL. Safe to repeat. */
  provisionService(service: string): Promise<string>;
}

export async function startPostgres(
  supervisor: Supervisor,
  { dir, port, durable = true }: PostgresOptions,
): Promise<Postgres> {
  const home = await makePrivateDir(dir);
  const password = await keepSecret(join(home, 'password'));
  const cluster = await openCluster(join(home, 'cluster'));
  await initialise(cluster, password, durable);

  const settings = {
    listen_addresses: LOOPBACK,
    port,
    unix_socket_directories: '',
    max_connections: 200,
    timezone: 'UTC',
    ...(durable ? { fsync: 'on' } : THROW_AWAY),
  };
  const serverUrl = `postgres://${SUPERUSER}:${password}@${LOOPBACK}:${port}/postgres`;
  await supervisor.start({
    name: 'postgres',
    command: await findServerFor(cluster),
    args: [
      ...['-D', `${cluster.reachedAs}/data`],
      ...Object.entries(settings).map(([name, value]) => `--${name}=${value}`),
    ],
    cwd: '/',
    // Without a valid locale, the server refuses to start on macOS.
    env: { LC_ALL: 'C' },
    user: cluster.user,
    openDir: cluster.dir,
    prepare: () => clearAfterCrash(join(cluster.dir, 'data')),
    ready: () => withClient(serverUrl, (client) => client.query('SELECT 1')),
    // SIGTERM would wait for every client to leave.
    stopSignal: 'SIGINT',
  });

  const adminUrl = await ensureDatabase(serverUrl, 'scanvend');
  return { adminUrl, provisionService: (service) => provisionService(adminUrl, service) };
}

import { createHmac } from 'node:crypto';
import pg from 'pg';

const CONNECT_TIMEOUT_MS = 10_000;

export interface Role {
  /** Its schema's name too. */
  readonly name: string;
  readonly password: string;
}

/** Runs `work` on a connection of its own. */
export async function withClient<T>(
  url: string,
  work: (client: pg.Client) => Promise<T>,
): Promise<T> {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    ssl: false,
  });
  // A lost connection also fails the query in flight, which is where it is reported.
  client.on('error', () => undefined);
  await client.connect();
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

export function urlOfDatabase(url: string, database: string): string {
  return new URL(encodeURIComponent(database), url).href;
}

/** Creates the database unless it exists, and returns the superuser's URL for it. */
export async function ensureDatabase(adminUrl: string, database: string): Promise<string> {
  await withClient(adminUrl, async (client) => {
    const found = await client.query('SELECT FROM pg_database WHERE datname = $1', [database]);
    if (found.rowCount === 0) {
      await client.query(`CREATE DATABASE ${pg.escapeIdentifier(database)}`);
    }
  });
  return urlOfDatabase(adminUrl, database);
}

/** The name of a service's role, and of its schema. */
export function roleOf(service: string): string {
  return `scanvend_${service.replaceAll('-', '_')}`;
}

/** Makes the role and its schema, or brings them up to date. Two at once would collide. */
export async function makeRole(client: pg.Client, { name, password }: Role): Promise<void> {
  const role = pg.escapeIdentifier(name);
  const found = await client.query('SELECT FROM pg_roles WHERE rolname = $1', [name]);
  await client.query(`
    ${found.rowCount ? 'ALTER' : 'CREATE'} ROLE ${role} LOGIN PASSWORD ${pg.escapeLiteral(password)};
    ALTER ROLE ${role} SET search_path = ${role}`);

  // Anyone but a superuser must be a member of a role to give it a schema, or to back that up.
  const member = await client.query(`SELECT WHERE pg_has_role($1, 'USAGE')`, [name]);
  if (!member.rowCount) await client.query(`GRANT ${role} TO CURRENT_USER`);
  await client.query(`
    CREATE SCHEMA IF NOT EXISTS ${role} AUTHORIZATION ${role};
    REVOKE ALL ON SCHEMA ${role} FROM PUBLIC;
    DO $$ BEGIN
      EXECUTE format('GRANT CONNECT ON DATABASE %I TO ${role}', current_database());
    END $$`);
}

/**
 * Gives a service a role and a schema, both named `scanvend_<service>`, in the database that
 * `adminUrl` names. Returns the service's DATABASE_URL. Safe to repeat.
 */
export async function provisionService(adminUrl: string, service: string): Promise<string> {
  // PostgreSQL silently cuts names at 63 bytes, which could give two services one role.
  if (!/^[a-z][a-z0-9-]{0,49}$/.test(service)) {
    throw new Error(`"${service}" is not a service's name: use up to 50 of a-z, 0-9 and hyphens`);
  }
  const url = new URL(adminUrl);
  const role = roleOf(service);
  // Derived from the superuser's password, so that there is only one secret to keep.
  const password = createHmac('sha256', url.password).update(role).digest('hex');

  // Roles are shared by all databases and advisory locks are not, so every caller locks in one.
  await withClient(urlOfDatabase(adminUrl, 'postgres'), async (cluster) => {
    await cluster.query(`SELECT pg_advisory_lock(hashtext('scanvend provisioning'))`);
    await withClient(adminUrl, (database) => makeRole(database, { name: role, password }));
  });

  url.username = role;
  url.password = password;
  return url.href;
}

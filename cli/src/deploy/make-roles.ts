import pg from 'pg';
import { ADMIN_VARIABLE } from './database-urls.js';

const INSUFFICIENT_PRIVILEGE = '42501';

export interface Role {
  /** Its schema's name too. */
  readonly name: string;
  readonly password: string;
}

/** In one transaction, which the caller's disconnection rolls back if this throws. */
export async function makeRoles(client: pg.Client, roles: readonly Role[]): Promise<void> {
  await client.query('BEGIN');
  await client.query(`SELECT pg_advisory_xact_lock(hashtext('scanvend roles'))`);
  try {
    for (const role of roles) await makeRole(client, role);
    await closePublicSchema(client);
  } catch (cause) {
    if (!(cause instanceof pg.DatabaseError) || cause.code !== INSUFFICIENT_PRIVILEGE) throw cause;
    const need = 'must own the database and have CREATEROLE';
    throw new Error(`The user in ${ADMIN_VARIABLE} ${need}: ${cause.message}`, { cause });
  }
  await refuseTrespass(client, roles);
  await client.query('COMMIT');
}

async function makeRole(client: pg.Client, { name, password }: Role): Promise<void> {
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

/** Before PostgreSQL 15 everyone may create there. */
async function closePublicSchema(client: pg.Client): Promise<void> {
  const open = await client.query(`
    SELECT FROM pg_namespace
    WHERE nspname = 'public' AND has_schema_privilege('public', oid, 'CREATE')`);
  if (open.rowCount) await client.query('REVOKE CREATE ON SCHEMA public FROM PUBLIC');
}

/** A REVOKE that this user may not make only warns, and a role may have been granted more. */
async function refuseTrespass(client: pg.Client, roles: readonly Role[]): Promise<void> {
  const { rows } = await client.query<{ role: string; schema: string }>(
    `SELECT role, nspname AS schema FROM unnest($1::name[]) AS role, pg_namespace
     WHERE nspname = 'public' AND has_schema_privilege(role, oid, 'CREATE')
        OR nspname = ANY($1) AND nspname <> role AND has_schema_privilege(role, oid, 'USAGE, CREATE')
     ORDER BY role, nspname LIMIT 1`,
    [roles.map(({ name }) => name)],
  );
  for (const { role, schema } of rows) {
    throw new Error(
      `${role} has rights in the schema ${schema}. Revoke them as that schema's owner, and try again.`,
    );
  }
}

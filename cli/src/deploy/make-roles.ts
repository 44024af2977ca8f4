import pg from 'pg';
import { makeRole, type Role } from '../servers/postgres-roles.js';
import { ADMIN_VARIABLE } from './database-urls.js';

const INSUFFICIENT_PRIVILEGE = '42501';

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

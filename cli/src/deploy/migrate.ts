import pRetry from 'p-retry';
import { STATEFUL_SERVICES, type StatefulService } from '#libs/contracts';
import { createLog, type Environment, isDatabaseOutage, messageOf } from '#libs/runtime';
import { migrateService } from '#libs/service';
import { roleOf, withClient } from '../servers/postgres-roles.js';
import { ADMIN_VARIABLE, parseDatabaseUrl, variableOf } from './database-urls.js';
import { makeRoles } from './make-roles.js';

const RETRY_MS = 500;

export interface MigrateOptions {
  readonly rolesOnly: boolean;
  readonly waitSeconds: number;
}

/** Each service's migrations run as its own role, and in one transaction. */
export async function migrate(
  environment: Environment,
  { rolesOnly, waitSeconds }: MigrateOptions,
  report: (line: string) => void,
): Promise<void> {
  const admin = parseDatabaseUrl(ADMIN_VARIABLE, environment[ADMIN_VARIABLE]);
  const logins = STATEFUL_SERVICES.map((service) => ({
    service,
    url: readServiceUrl(environment, service, admin),
  }));

  await waitForPostgres(admin, waitSeconds, report);
  const roles = logins.map(({ url }) => ({
    name: url.username,
    password: decodeURIComponent(url.password),
  }));
  await withClient(admin.href, (client) => makeRoles(client, roles));
  report(`Each of ${roles.length} services has its role and schema.`);
  if (rolesOnly) return;

  const { DEFINITIONS } = await import('./definitions.js');
  for (const { service, url } of logins) {
    try {
      const log = createLog(service, 'warn');
      const applied = await migrateService(DEFINITIONS[service], url.href, log);
      report(`${service}: ${applied.length > 0 ? `applied ${applied.join(', ')}` : 'up to date'}`);
    } catch (cause) {
      throw new Error(`${service}'s schema is unchanged: ${messageOf(cause)}`, { cause });
    }
  }
}

function readServiceUrl(environment: Environment, service: StatefulService, admin: URL): URL {
  const variable = variableOf(service);
  const url = parseDatabaseUrl(variable, environment[variable]);
  if (url.username !== roleOf(service)) {
    throw new Error(`${variable} must log in as ${roleOf(service)}.`);
  }
  if (url.pathname !== admin.pathname) {
    throw new Error(`${variable} must name the same database as ${ADMIN_VARIABLE}.`);
  }
  return url;
}

/** Waiting would not mend a wrong password or a missing database, so those fail at once. */
async function waitForPostgres(
  admin: URL,
  waitSeconds: number,
  report: (line: string) => void,
): Promise<void> {
  try {
    await pRetry(() => withClient(admin.href, (client) => client.query('SELECT 1')), {
      retries: Infinity,
      factor: 1,
      minTimeout: RETRY_MS,
      maxRetryTime: waitSeconds * 1_000,
      shouldRetry({ error, attemptNumber }) {
        if (!isDatabaseOutage(error)) return false;
        if (attemptNumber === 1) report(`Waiting up to ${waitSeconds} s for PostgreSQL.`);
        return true;
      },
    });
  } catch (cause) {
    const what = isDatabaseOutage(cause)
      ? `did not answer within ${waitSeconds} s`
      : `refused ${ADMIN_VARIABLE}`;
    throw new Error(`PostgreSQL at ${admin.host} ${what}: ${messageOf(cause)}`, { cause });
  }
}

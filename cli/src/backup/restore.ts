import type pg from 'pg';
import { STATEFUL_SERVICES } from '#libs/contracts';
import { createLog, type Environment, messageOf } from '#libs/runtime';
import { fenceService } from '#libs/service';
import { ADMIN_VARIABLE, parseDatabaseUrl, variableOf } from '../deploy/database-urls.js';
import { DEFINITIONS } from '../deploy/definitions.js';
import { migrate } from '../deploy/migrate.js';
import { roleOf, withClient } from '../servers/postgres-roles.js';
import { dateOf, findMissingService } from './contents.js';
import {
  createDatabase,
  dropDatabase,
  lockRestores,
  refuseIfInUse,
  replaceDatabase,
} from './databases.js';
import { runClient } from './postgres-client.js';

type Report = (line: string) => void;

const VARIABLES = [ADMIN_VARIABLE, ...STATEFUL_SERVICES.map(variableOf)];
const NEXT_STEP = 'Start the services, then follow "After a restore" in docs/operations.md.';

/**
 * The backup is loaded, migrated and fenced under another name, and takes the database's only then.
 * So whenever this is cut short, no service can find a half-restored or an unfenced database.
 */
export function restoreFile(environment: Environment, file: string, report: Report): Promise<void> {
  return whileStopped(environment, async (server, database) => {
    const draft = `restoring_${database}`;
    const inDraft = inDatabase(environment, draft);
    let kept;
    try {
      report(`Restoring the backup of ${await readDate(file)}.`);
      await dropDatabase(server, draft);
      await createDatabase(server, draft);
      await load(inDraft, file);
      await fence(inDraft, report);
      kept = await replaceDatabase(server, database, draft);
    } catch (cause) {
      // If this fails too, the next restore drops it.
      await dropDatabase(server, draft).catch(() => undefined);
      const message = `Nothing was restored, and ${database} is unchanged: ${messageOf(cause)}`;
      throw new Error(message, { cause });
    }
    if (kept) report(`The database that it replaced is now called ${kept}.`);
    report(NEXT_STEP);
  });
}

/** For a snapshot, a recovery to a point in time, or a failover that has lost commits. */
export function restoreInPlace(environment: Environment, report: Report): Promise<void> {
  return whileStopped(environment, async () => {
    try {
      await fence(environment, report);
    } catch (cause) {
      const message = `Start no service until this command succeeds: ${messageOf(cause)}`;
      throw new Error(message, { cause });
    }
    report(NEXT_STEP);
  });
}

function whileStopped(
  environment: Environment,
  work: (server: pg.Client, database: string) => Promise<void>,
): Promise<void> {
  const database = decodeURIComponent(urlIn(environment, ADMIN_VARIABLE).pathname.slice(1));
  if (database === 'postgres') {
    throw new Error(`${ADMIN_VARIABLE} must name a database of ScanVend's own, and not postgres.`);
  }
  const { href } = urlIn(inDatabase(environment, 'postgres'), ADMIN_VARIABLE);
  return withClient(href, async (server) => {
    await lockRestores(server);
    await refuseIfInUse(server, database);
    await work(server, database);
  });
}

async function readDate(file: string): Promise<string> {
  const contents = await runClient('pg_restore', ['--list', file]);
  const missing = findMissingService(contents);
  if (missing) throw new Error(`${file} is not a whole backup: it has nothing of ${missing}.`);
  return dateOf(contents) ?? file;
}

/** Each service's part is loaded by its own role, which then owns it. */
async function load(environment: Environment, file: string): Promise<void> {
  await migrate(environment, { rolesOnly: true, waitSeconds: 0 }, () => undefined);
  for (const service of STATEFUL_SERVICES) {
    const args = ['--exit-on-error', '--no-owner', '--no-privileges'];
    const url = urlIn(environment, variableOf(service));
    await runClient('pg_restore', [...args, `--schema=${roleOf(service)}`, file], url);
  }
  // A dump holds no statistics, and the first queries would be planned for empty tables.
  await withClient(urlIn(environment, ADMIN_VARIABLE).href, (client) => client.query('ANALYZE'));
}

async function fence(environment: Environment, report: Report): Promise<void> {
  await migrate(environment, { rolesOnly: false, waitSeconds: 0 }, () => undefined);
  for (const service of STATEFUL_SERVICES) {
    const { href } = urlIn(environment, variableOf(service));
    const summary = await fenceService(DEFINITIONS[service], href, createLog(service, 'warn'));
    if (summary) report(summary);
  }
}

function urlIn(environment: Environment, variable: string): URL {
  return parseDatabaseUrl(variable, environment[variable]);
}

/** The same logins, for another database of the server. */
function inDatabase(environment: Environment, database: string): Environment {
  const pathname = encodeURIComponent(database);
  return Object.fromEntries(
    VARIABLES.map((name) => [name, Object.assign(urlIn(environment, name), { pathname }).href]),
  );
}

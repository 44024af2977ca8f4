import { existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { STATEFUL_SERVICES } from '#libs/contracts';
import { type Environment, messageOf } from '#libs/runtime';
import { ADMIN_VARIABLE, parseDatabaseUrl } from '../deploy/database-urls.js';
import { roleOf } from '../servers/postgres-roles.js';
import { warningAbout } from './contents.js';
import { runClient } from './postgres-client.js';

/** One snapshot of all schemas, so that every event in it is either in an outbox or recorded. */
export async function backUp(
  environment: Environment,
  file: string,
  report: (line: string) => void,
): Promise<void> {
  const admin = parseDatabaseUrl(ADMIN_VARIABLE, environment[ADMIN_VARIABLE]);
  if (existsSync(file)) throw new Error(`${file} exists already. Choose another name.`);

  const schemas = STATEFUL_SERVICES.map((service) => `--schema=${roleOf(service)}`);
  const partial = `${file}.${process.pid}.partial`;
  try {
    writeFileSync(partial, '', { mode: 0o600 });
    const args = ['--format=custom', '--strict-names', ...schemas, `--file=${partial}`];
    await runClient('pg_dump', args, admin);
    renameSync(partial, file);
  } catch (cause) {
    rmSync(partial, { force: true });
    throw new Error(`No backup was made: ${messageOf(cause)}`, { cause });
  }
  report(`Wrote ${file} (${statSync(file).size.toLocaleString('en')} bytes).`);
  const warning = warningAbout(await runClient('pg_restore', ['--list', file]));
  if (warning) report(warning);
}

import { join } from 'node:path';
import { execa } from 'execa';
import { STATEFUL_SERVICES } from '#libs/contracts';
import { built } from '#test/built';
import { ADMIN_VARIABLE, variableOf } from '../../cli/src/deploy/database-urls.js';
import { provisionService, withClient } from '../../cli/src/servers/postgres-roles.js';

const MAIN = built(join(import.meta.dirname, '../../cli/src/main.ts'));

/** The `scanvend` command, with what migrate.env would hold for this database. */
export async function commandFor(adminUrl: string) {
  const env = { [ADMIN_VARIABLE]: adminUrl };
  for (const service of STATEFUL_SERVICES) {
    env[variableOf(service)] = await provisionService(adminUrl, service);
  }
  return commandWith(env);
}

export function commandWith(env: Record<string, string>) {
  const options = { env: { NO_COLOR: '1', ...env }, reject: false };
  return (...args: string[]) => execa(process.execPath, [MAIN, ...args], options);
}

export function select(url: string, statement: string) {
  return withClient(url, async (client) =>
    (await client.query(statement)).rows.flatMap(Object.values),
  );
}

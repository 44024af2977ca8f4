import { STATEFUL_SERVICES } from '#libs/contracts';
import { roleOf } from '../servers/postgres-roles.js';

// What `pg_restore --list` says of a backup.

export function findMissingService(contents: string): string | undefined {
  return STATEFUL_SERVICES.find(
    (service) => !contents.includes(`TABLE DATA ${roleOf(service)} migrations`),
  );
}

export function dateOf(contents: string): string | undefined {
  return /Archive created at (.+)/.exec(contents)?.[1];
}

/** What a newer pg_dump writes, an older server may refuse. That must not come out on the day. */
export function warningAbout(contents: string): string | undefined {
  const server = /Dumped from database version: (\d+)/.exec(contents)?.[1];
  const client = /Dumped by pg_dump version: (\d+)/.exec(contents)?.[1];
  if (server === client) return undefined;
  return `Warning: this server is PostgreSQL ${server}, and the backup may restore only to ${client}.`;
}

import { execa } from 'execa';
import { findCopies } from '../system/programs.js';

/** Returns what it prints. The password goes in its environment, which other users cannot read. */
export async function runClient(
  program: 'pg_dump' | 'pg_restore',
  args: readonly string[],
  database?: URL,
): Promise<string> {
  const [file] = findCopies(program);
  if (file === undefined) throw new Error(`${program} is not installed. It comes with PostgreSQL.`);

  const url = database && Object.assign(new URL(database), { password: '' });
  const login = url ? ['--no-password', `--dbname=${url.href}`] : [];
  const { failed, stdout, stderr, shortMessage } = await execa(file, [...login, ...args], {
    env: { LC_ALL: 'C', PGPASSWORD: database && decodeURIComponent(database.password) },
    stdin: 'ignore',
    reject: false,
  });
  if (failed) throw new Error(stderr || shortMessage);
  return stdout;
}

import { existsSync, realpathSync } from 'node:fs';
import { chown, open, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import type { Options } from 'execa';
import type { ChildSpec } from '../processes/supervisor.js';
import { findCopies, findProgram } from '../system/programs.js';
import { makePrivateDir, writePrivateFile } from './private-files.js';

export const SUPERUSER = 'scanvend';

type User = ChildSpec['user'];

/** The folder that belongs to PostgreSQL, and how its programs must be run to use it. */
export interface Cluster {
  dir: string;
  /** `dir` as those programs reach it. */
  reachedAs: string;
  user: User;
}

export async function openCluster(dir: string): Promise<Cluster> {
  await makePrivateDir(dir);
  if (process.getuid?.() !== 0) return { dir, reachedAs: dir, user: undefined };

  // PostgreSQL refuses to run as root.
  const owner = await stat(dir);
  const user = owner.uid === 0 ? await unprivilegedUser() : { uid: owner.uid, gid: owner.gid };
  await chown(dir, user.uid, user.gid);
  // That user may be barred from a folder above, such as /root. An open descriptor leads past it.
  return { dir, reachedAs: process.platform === 'linux' ? '/proc/self/fd/3' : dir, user };
}

/** Runs initdb once. The data folder appears whole or not at all. */
export async function initialise(
  { dir, reachedAs, user }: Cluster,
  password: string,
  durable: boolean,
): Promise<void> {
  if (existsSync(join(dir, 'data'))) return;
  await rm(join(dir, 'unfinished'), { recursive: true, force: true });
  const passwordFile = join(dir, 'first-password');
  await writePrivateFile(passwordFile, password);
  if (user) await chown(passwordFile, user.uid, user.gid);

  const initdb = join(dirname(realpathSync(findProgram('postgres'))), 'initdb');
  const args = [
    `--pgdata=${reachedAs}/unfinished`,
    `--pwfile=${reachedAs}/first-password`,
    `--username=${SUPERUSER}`,
    '--auth=scram-sha-256',
    '--encoding=UTF8',
    '--locale=C',
    ...(durable ? [] : ['--no-sync']),
  ];
  const handle = await open(dir);
  try {
    const stdio = ['ignore', 'ignore', 'pipe', handle.fd] as Options['stdio'];
    await execa(initdb, args, { ...user, cwd: '/', env: { LC_ALL: 'C' }, stdio });
  } finally {
    await handle.close();
    await rm(passwordFile);
  }
  await rename(join(dir, 'unfinished'), join(dir, 'data'));
}

/** Data can be opened only by the major version that made it, which need not be the newest. */
export async function findServerFor({ dir }: Cluster): Promise<string> {
  const major = (await readFile(join(dir, 'data', 'PG_VERSION'), 'utf8')).trim();
  for (const file of findCopies('postgres')) {
    const { stdout } = await execa(file, ['--version']);
    if (/\d+/.exec(stdout)?.[0] === major) return file;
  }
  throw new Error(`The data in ${dir} needs PostgreSQL ${major}, which is not installed`);
}

async function unprivilegedUser(): Promise<NonNullable<User>> {
  const name = (await execa('id', ['postgres'], { reject: false })).failed ? 'nobody' : 'postgres';
  const id = async (flag: string): Promise<number> =>
    Number((await execa('id', [flag, name])).stdout);
  return { uid: await id('-u'), gid: await id('-g') };
}

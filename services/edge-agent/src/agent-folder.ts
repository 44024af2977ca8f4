import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { OnApplicationShutdown } from '@nestjs/common';
import { sha256Hex } from '#libs/runtime';

/** Where a socket needs no file, which a crash would leave behind. */
const SOCKET_NAMESPACES: Partial<Record<NodeJS.Platform, string>> = {
  linux: '\0',
  win32: '\\\\?\\pipe\\',
};

interface Holders {
  /** New at each start, so that no lease or grant outlives its process. */
  readonly processId: string;
  readonly previousProcessId: string;
}

/**
 * `AGENT_DIR`, held by one process at a time. A second one would take the first one's journal for
 * the remains of a crash, and report as unsent a job that is about to be sent.
 */
export class AgentFolder implements OnApplicationShutdown {
  readonly journalDir: string;
  readonly downloadsDir: string;
  readonly leafConfigFile: string;
  readonly leafPidFile: string;

  private constructor(
    dir: string,
    private readonly lock: Server,
    readonly holders: Holders,
  ) {
    this.journalDir = journalDirOf(dir);
    this.downloadsDir = join(dir, 'downloads');
    this.leafConfigFile = join(dir, 'leaf.conf');
    this.leafPidFile = join(dir, 'leaf.pid');
  }

  static async open(path: string): Promise<AgentFolder> {
    await mkdir(path, { recursive: true, mode: 0o700 });
    const dir = await realpath(path);
    const folder = new AgentFolder(dir, await takeLock(dir), await signIn(dir));
    // No file of an earlier run is ever sent.
    await rm(folder.downloadsDir, { recursive: true, force: true });
    await mkdir(folder.downloadsDir, { mode: 0o700 });
    return folder;
  }

  async onApplicationShutdown(): Promise<void> {
    await once(this.lock.close(), 'close');
  }
}

export function journalDirOf(dir: string): string {
  return join(dir, 'journal');
}

/** For a change to the folder that no agent may run through. */
export async function whileHolding<T>(path: string, work: () => Promise<T>): Promise<T> {
  const lock = await takeLock(await realpath(path));
  return work().finally(() => lock.close());
}

async function signIn(dir: string): Promise<Holders> {
  const file = join(dir, 'process-id');
  const previousProcessId = await readFile(file, { encoding: 'utf8', flag: 'a+' });
  const processId = randomUUID();
  await writeFile(file, processId);
  return { processId, previousProcessId };
}

/** A socket, since it falls silent however its process ends; a pid may be reused after a reboot. */
async function takeLock(dir: string): Promise<Server> {
  const name = `scanvend-${sha256Hex(dir).slice(0, 16)}`;
  const prefix = SOCKET_NAMESPACES[process.platform];
  const path = prefix ? prefix + name : join(tmpdir(), name);

  const probe = connect(path);
  const taken = await once(probe, 'connect').then(
    () => true,
    () => false,
  );
  probe.destroy();
  if (taken) throw new Error(`Another agent is running in ${dir}. Stop it first.`);

  if (!prefix) await rm(path, { force: true });
  const lock = createServer((socket) => socket.destroy()).unref();
  await once(lock.listen(path), 'listening');
  return lock;
}

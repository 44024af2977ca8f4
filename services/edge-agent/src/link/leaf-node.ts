import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Injectable } from '@nestjs/common';
import { execa } from 'execa';
import { Log } from '#libs/runtime';
import { AgentFolder } from '../agent-folder.js';
import { EdgeAgentSettings } from '../config.js';
import { Identity } from '../identity.js';
import { leafConfig } from './leaf-config.js';
import { endOrphan } from './orphan.js';

const COMPLAINT = /\[(?:ERR|FTL)\] (.*)/;

/** The store's own nats-server. */
@Injectable()
export class LeafNode {
  private stopping = new AbortController();
  private running?: Promise<void>;

  constructor(
    private readonly settings: EdgeAgentSettings,
    private readonly folder: AgentFolder,
    private readonly identity: Identity,
    private readonly log: Log,
  ) {}

  /** Throws if the server could never start. */
  async prepare(): Promise<void> {
    const { natsUrl: listenUrl, hubUrl, hubCaFile, natsServerPath } = this.settings;
    const { leafConfigFile: file, holders } = this.folder;
    const orphanPid = await endOrphan(this.folder);
    if (orphanPid) this.log.info({ orphanPid }, 'Ended a leaf node that an earlier run had left');

    const { userKey } = this.identity.publicKeys;
    const name = holders.processId;
    await writeFile(file, leafConfig({ name, listenUrl, hubUrl, hubCaFile, userKey }));
    const check = await execa(natsServerPath, ['-t', '--config', file], { reject: false });
    if (check.failed)
      throw new Error(`NATS_SERVER_PATH does not run the leaf node: ${check.message}`);
  }

  /**
   * Calls `onNews` when the server logs anything, as it does on losing the hub, and when it ends.
   * The signal is aborted with its first error.
   */
  start(onNews: () => void): AbortSignal {
    const failed = new AbortController();
    this.stopping = new AbortController();
    this.running = this.run(onNews, failed)
      .catch((error: unknown) => failed.abort(error))
      .finally(onNews);
    return failed.signal;
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async run(onNews: () => void, failed: AbortController): Promise<never> {
    const { natsServerPath, natsCredsFile } = this.settings;
    const { leafConfigFile, leafPidFile } = this.folder;
    const server = execa(natsServerPath, ['--config', leafConfigFile, '--pid', leafPidFile], {
      env: { AGENT_CREDS_FILE: resolve(natsCredsFile) },
      stdin: 'ignore',
      stdout: 'ignore',
      buffer: false,
      reject: false,
      cancelSignal: this.stopping.signal,
      // It holds no data, and a polite stop can wait on a connection that has gone silent.
      killSignal: 'SIGKILL',
    });
    this.log.info({ leafPid: server.pid }, 'Started the leaf node');

    for await (const line of server.iterable({ from: 'stderr' })) {
      this.log.debug({ source: 'leaf' }, line);
      const [, complaint] = COMPLAINT.exec(line) ?? [];
      if (complaint) failed.abort(new Error(complaint));
      onNews();
    }
    const { exitCode, signal, code } = await server;
    throw new Error(`nats-server ended with ${String(signal ?? exitCode ?? code)}`);
  }
}

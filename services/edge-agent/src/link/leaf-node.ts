import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { parseCreds } from '@nats-io/jwt';
import {
  Injectable,
  type OnApplicationBootstrap,
  type OnApplicationShutdown,
} from '@nestjs/common';
import { execa } from 'execa';
import { Log, Loop, messageOf } from '#libs/runtime';
import { AgentFolder } from '../agent-folder.js';
import { EdgeAgentSettings } from '../config.js';
import { leafConfig } from './leaf-config.js';

/** A server that ran this long is started again at once; one that keeps dying is backed off. */
const STABLE_MS = 10_000;

/** Keeps the store's own nats-server running. That dials the hub, and dials again by itself. */
@Injectable()
export class LeafNode implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly loop: Loop;

  constructor(
    private readonly settings: EdgeAgentSettings,
    private readonly folder: AgentFolder,
    private readonly log: Log,
  ) {
    this.loop = new Loop('The leaf node', (stopping) => this.run(stopping), log);
  }

  /** After the journal has been read, so that a start that fails there leaves no child behind. */
  async onApplicationBootstrap(): Promise<void> {
    const { natsUrl: listenUrl, hubUrl, hubCaFile, natsServerPath } = this.settings;
    const file = this.folder.leafConfigFile;
    await writeFile(
      file,
      leafConfig({ listenUrl, hubUrl, hubCaFile, userKey: await this.readUserKey() }),
    );

    const check = await execa(natsServerPath, ['-t', '--config', file], { reject: false });
    if (check.failed)
      throw new Error(`NATS_SERVER_PATH does not run the leaf node: ${check.message}`);
    this.loop.start();
  }

  onApplicationShutdown(): Promise<void> {
    return this.loop.stop();
  }

  private async readUserKey(): Promise<string> {
    try {
      return (await parseCreds(await readFile(this.settings.natsCredsFile))).uc.sub;
    } catch (cause) {
      throw new Error(`AGENT_CREDS_FILE holds no NATS credentials: ${messageOf(cause)}`, { cause });
    }
  }

  private async run(stopping: AbortSignal): Promise<number> {
    const { natsServerPath, natsCredsFile } = this.settings;
    const server = execa(natsServerPath, ['--config', this.folder.leafConfigFile], {
      env: { AGENT_CREDS_FILE: resolve(natsCredsFile) },
      stdin: 'ignore',
      stdout: 'ignore',
      buffer: false,
      reject: false,
      cancelSignal: stopping,
    });
    this.log.info({ leafPid: server.pid }, 'Started the leaf node');

    for await (const line of server.iterable({ from: 'stderr' })) {
      const level = /\[(WRN|ERR|FTL)\]/.test(line) ? 'warn' : 'debug';
      this.log[level]({ source: 'leaf' }, line);
    }
    const { durationMs, exitCode, signal } = await server;
    if (durationMs < STABLE_MS)
      throw new Error(`nats-server ended with ${String(signal ?? exitCode)}`);
    return 0;
  }
}

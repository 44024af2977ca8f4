import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import type { Options, ResultPromise } from 'execa';
import { findFamily, killFamily } from './family.js';
import { openLog } from './log-file.js';
import type { OpenLog } from './log-file.js';
import { listProcesses } from './process-table.js';
import type { ProcessIdentity, RunningProcess } from './process-table.js';

const READY_POLL_MS = 50;
const MAX_READY_POLL_MS = 250;
const READY_TIMEOUT_MS = 60_000;
const STOP_TIMEOUT_MS = 10_000;

export interface ChildSpec {
  /** Lower-case letters, digits and hyphens. It names the log file and the entry in `pids()`. */
  name: string;
  command: string;
  args?: string[];
  cwd?: string;
  /** Added to the supervisor's own environment. */
  env?: Record<string, string>;
  user?: { uid: number; gid: number };
  /** A folder that the child finds open as file descriptor 3. */
  openDir?: string;
  /** Runs before every start, restarts included. */
  prepare?: () => void;
  /** Called again and again until it neither throws nor returns false. */
  ready?: () => unknown;
  readyTimeoutMs?: number;
  /** Sent to the child alone, so that it can end its own children in order. Default SIGTERM. */
  stopSignal?: NodeJS.Signals;
  /** How long the child may take to stop before it is killed. */
  stopTimeoutMs?: number;
}

/** One life of a child: a process in a group of its own, and all that it starts. */
export class Run {
  /** Says how the process ended, once the rest of its family is gone too. */
  readonly ended: Promise<string>;
  family: ProcessIdentity[] = [];
  private exited = false;
  private readonly subprocess: ResultPromise;
  private readonly log: OpenLog;

  constructor(
    private readonly spec: ChildSpec,
    private readonly logFile: string,
  ) {
    spec.prepare?.();
    const dirFds = spec.openDir === undefined ? [] : [openSync(spec.openDir, 'r')];
    this.log = openLog(logFile);
    this.subprocess = execa(spec.command, spec.args, {
      cwd: spec.cwd,
      env: spec.env,
      ...spec.user,
      stdio: ['ignore', this.log.fd, this.log.fd, ...dirFds] as Options['stdio'],
      detached: true,
      reject: false,
      // Or execa would kill it 5 s after SIGTERM, whatever its own time limit.
      forceKillAfterDelay: false,
    });
    for (const fd of [this.log.fd, ...dirFds]) closeSync(fd);
    this.observe(listProcesses((pid) => pid === this.pid));
    this.ended = this.sweepAfterExit();
  }

  get pid(): number | undefined {
    return this.exited ? undefined : this.subprocess.pid;
  }

  /** Notes who belongs to the family now, while their parents are there to show it. */
  observe(table: RunningProcess[]): void {
    const group = table.filter(({ groupId }) => groupId === this.pid);
    this.family = findFamily([...this.family, ...group], table);
  }

  async waitUntilReady(): Promise<void> {
    const timeoutMs = this.spec.readyTimeoutMs ?? READY_TIMEOUT_MS;
    const timeout = AbortSignal.timeout(timeoutMs);
    const timedOut = new Promise((resolve) => timeout.addEventListener('abort', resolve));
    let problem = 'no answer';
    const check = async (): Promise<boolean> => {
      try {
        return (await this.spec.ready?.()) !== false;
      } catch (error) {
        problem = String(error);
        return false;
      }
    };

    for (let tries = 0; !timeout.aborted; tries++) {
      // A check that hangs must hide neither the child's death nor the deadline.
      const answer = await Promise.race([check(), this.ended, timedOut]);
      if (this.pid === undefined) throw this.failure(`${await this.ended} before it was ready`);
      if (answer === true) return;
      // A slow starter is asked less often, which leaves it the processor.
      await sleep(Math.min(READY_POLL_MS * 1.1 ** tries, MAX_READY_POLL_MS));
    }
    throw this.failure(`was not ready after ${timeoutMs} ms (${problem})`);
  }

  async stop(signal: NodeJS.Signals = this.spec.stopSignal ?? 'SIGTERM'): Promise<void> {
    this.observe(listProcesses());
    this.subprocess.kill(signal);
    const timeoutMs = this.spec.stopTimeoutMs ?? STOP_TIMEOUT_MS;
    const escalation = setTimeout(() => this.subprocess.kill('SIGKILL'), timeoutMs);
    await this.ended.finally(() => clearTimeout(escalation));
  }

  private async sweepAfterExit(): Promise<string> {
    const { exitCode, signal, originalMessage } = await this.subprocess;
    // The last look by group id: once the group is empty, its number can go to a stranger.
    this.observe(listProcesses());
    this.exited = true;
    await killFamily(this.family);
    if (signal !== undefined) return `was ended by ${signal}`;
    if (exitCode !== undefined) return `exited with code ${exitCode}`;
    return `could not be run (${String(originalMessage)})`;
  }

  private failure(what: string): Error {
    return new Error(`${this.spec.name} ${what}. The end of ${this.logFile}:\n${this.log.tail()}`);
  }
}

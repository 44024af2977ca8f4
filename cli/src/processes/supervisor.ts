import { EventEmitter } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Child } from './child.js';
import { findFamily, sendSignal } from './family.js';
import { FamilyWatch } from './family-watch.js';
import { endLeftovers, findOwner, removeRecord, writeRecord } from './process-record.js';
import { listProcesses } from './process-table.js';
import type { ProcessIdentity } from './process-table.js';
import type { ChildSpec } from './run.js';

export type { ChildSpec };
export type Pids = Record<string, number>;

const OBSERVE_MS = 2_000;

interface SupervisorEvents {
  /** A child's process started or ended. */
  change: [pids: Pids];
  /** A child ended unasked, or failed to come back, and will be started again. */
  died: [name: string, reason: string];
  /** A child that died is ready again. */
  revived: [name: string];
}

/** Runs named children, restarts those that die, and leaves no process behind. */
export class Supervisor extends EventEmitter<SupervisorEvents> {
  private readonly children = new Map<string, Child>();
  private readonly observer = setInterval(() => this.record(), OBSERVE_MS).unref();
  private readonly watch = new FamilyWatch();
  private announced: Pids = {};
  private recorded = '';
  private stopping: Promise<void> | undefined;

  private constructor(
    private readonly dir: string,
    private readonly owner: ProcessIdentity,
  ) {
    super();
    process.on('exit', this.killAll);
  }

  /** Takes charge of a folder, first ending whatever a killed supervisor left running there. */
  static async open(dir: string): Promise<Supervisor> {
    mkdirSync(join(dir, 'logs'), { recursive: true, mode: 0o700 });
    const [self] = listProcesses((pid) => pid === process.pid);
    if (!self) throw new Error('Cannot read the list of running processes');

    refuseIfOwned(dir);
    await endLeftovers(dir);
    refuseIfOwned(dir);
    writeRecord(dir, { owner: self, processes: [] });
    return new Supervisor(resolve(dir), self);
  }

  /** Resolves once the child is ready. If it never is, rejects with the end of its log. */
  async start(spec: ChildSpec): Promise<void> {
    const { name } = spec;
    if (!/^[a-z0-9][a-z0-9-]*$/.test(name)) {
      throw new Error(`"${name}" is not a child's name: use a-z, 0-9 and hyphens`);
    }
    if (this.children.get(name)?.active) throw new Error(`${name} is already running`);
    this.refuseIfStopping(name);

    const child = new Child(spec, this.logFile(name), {
      changed: () => this.announce(),
      died: (reason) => this.emit('died', name, reason),
      revived: () => this.emit('revived', name),
    });
    this.children.set(name, child);
    await child.start();
  }

  /** Stops one child until `restartChild`. */
  async stopChild(name: string, signal?: NodeJS.Signals): Promise<void> {
    await this.child(name).stop(signal);
  }

  /** Starts a child afresh, whether it is running or was stopped. */
  async restartChild(name: string): Promise<void> {
    const child = this.child(name);
    await child.stop();
    this.refuseIfStopping(name);
    if (!child.active) await child.start();
  }

  /** False from `stopChild` until `restartChild`. A child that has died is still wanted. */
  isWanted(name: string): boolean {
    return this.child(name).active;
  }

  /** Ends every child, the last started first. Safe to call twice, or during a start. */
  stop(): Promise<void> {
    return (this.stopping ??= this.stopAll());
  }

  pids(): Pids {
    const pids: Pids = {};
    for (const [name, { run }] of this.children) {
      if (run?.pid !== undefined) pids[name] = run.pid;
    }
    return pids;
  }

  logFile(name: string): string {
    return join(this.dir, 'logs', `${name}.log`);
  }

  private async stopAll(): Promise<void> {
    const failures: unknown[] = [];
    for (const child of [...this.children.values()].reverse()) {
      await child.stop().catch((error: unknown) => failures.push(error));
    }
    clearInterval(this.observer);
    if (failures.length > 0) throw new AggregateError(failures, failures.map(String).join('\n'));
    process.off('exit', this.killAll);
    this.children.clear();
    removeRecord(this.dir);
  }

  /** For an exit without `stop()`, such as an uncaught error, when nothing can be awaited. */
  private readonly killAll = (): void => {
    const known = [...this.children.values()].flatMap(({ run }) => run?.family ?? []);
    for (const { pid } of findFamily(known)) sendSignal(pid, 'SIGKILL');
  };

  private announce(): void {
    this.record();
    const pids = this.pids();
    if (isDeepStrictEqual(pids, this.announced)) return;
    this.announced = pids;
    this.emit('change', pids);
  }

  private record(): void {
    const runs = [...this.children.values()].flatMap(({ run }) => run ?? []);
    if (runs.length === 0) return;
    const processes = this.watch.look(runs);
    if (JSON.stringify(processes) === this.recorded) return;
    try {
      writeRecord(this.dir, { owner: this.owner, processes });
      this.recorded = JSON.stringify(processes);
    } catch {
      // A full disk or a deleted folder must not end supervision. The next look tries again.
    }
  }

  private child(name: string): Child {
    const child = this.children.get(name);
    if (!child) throw new Error(`There is no child named ${name}`);
    return child;
  }

  private refuseIfStopping(name: string): void {
    if (this.stopping) throw new Error(`${name} was not started: everything is being stopped`);
  }
}

function refuseIfOwned(dir: string): void {
  const owner = findOwner(dir);
  if (owner) throw new Error(`ScanVend is already running in ${dir}, as process ${owner.pid}`);
}

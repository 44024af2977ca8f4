import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { builtPath } from '../built.js';
import { type Outcome, Rejected, TOO_COMPLEX, valueOf } from './rejection.js';
import { confine, type Confinement } from './sandbox.js';

export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  /** Nothing else of the service's environment reaches it, apart from `PATH`. */
  readonly env?: Readonly<Record<string, string>>;
  readonly reads?: readonly string[];
}

export interface Exit {
  readonly code: number;
  /** The end of what it wrote to its standard error. */
  readonly complaint: string;
}

const COMPLAINT_LENGTH = 2_000;
const NOT_RUNNABLE = [126, 127];
/** Shells and bubblewrap report a signal as this plus its number. */
const SIGNAL_BASE = 128;

/** One conversion's private folder, and the only way to run a program on a customer's file. */
export class Workshop {
  constructor(
    readonly deadline: AbortSignal,
    private readonly confinement: Omit<Confinement, 'reads'>,
  ) {}

  get dir(): string {
    return this.confinement.dir;
  }

  pathOf(name: string): string {
    return join(this.dir, name);
  }

  /** Runs in the folder. A program that dies of a signal has met a limit, and rejects the file. */
  async run({ command, args, env, reads = [] }: Program): Promise<Exit> {
    this.deadline.throwIfAborted();
    const [file = '', ...rest] = confine([command, ...args], { ...this.confinement, reads });
    const subprocess = execa(file, rest, {
      cwd: this.dir,
      env: { PATH: process.env.PATH, HOME: this.dir, TMPDIR: this.dir, LANG: 'C.UTF-8', ...env },
      extendEnv: false,
      stdio: ['ignore', 'ignore', 'pipe'],
      buffer: false,
      detached: true,
      reject: false,
    });
    let complaint = '';
    subprocess.stderr.on('data', (chunk: Buffer) => {
      complaint = (complaint + chunk.toString()).slice(-COMPLAINT_LENGTH);
    });
    const end = (): void => killGroup(subprocess.pid);
    this.deadline.addEventListener('abort', end);
    subprocess.once('exit', end);
    const { exitCode, signal, originalMessage } = await subprocess;
    this.deadline.removeEventListener('abort', end);
    this.deadline.throwIfAborted();

    if (signal !== undefined || (exitCode ?? 0) > SIGNAL_BASE) throw new Rejected(TOO_COMPLEX);
    if (exitCode === undefined || NOT_RUNNABLE.includes(exitCode) || /^bwrap: /.test(complaint)) {
      throw new Error(`${command} could not be run: ${complaint || String(originalMessage)}`);
    }
    return { code: exitCode, complaint };
  }

  /** Runs one of this service's modules that calls `serve`, for libraries that are not safe in it. */
  async runScript<Result>(module: string, task: object): Promise<Result> {
    const script = builtPath(module);
    const [taskPath, resultPath] = [this.pathOf('task.json'), this.pathOf('result.json')];
    await writeFile(taskPath, JSON.stringify(task));
    const { code, complaint } = await this.run({
      command: process.execPath,
      args: [script, taskPath, resultPath],
      reads: neededBy(script),
    });
    if (code !== 0) throw new Error(`${module} exited with code ${code}: ${complaint}`);
    return valueOf(JSON.parse(await readFile(resultPath, 'utf8')) as Outcome<Result>);
  }
}

/** Node and the code, but not the folder around them, which may hold data and secrets. */
function neededBy(script: string): string[] {
  const dist = join(builtPath('main.js'), '../../../..');
  return [
    process.execPath,
    join(process.execPath, '../../lib'),
    dist,
    join(dirname(dist), 'package.json'),
    ...(createRequire(script).resolve.paths('a-package') ?? []),
  ];
}

/** LibreOffice is several processes. */
function killGroup(pid: number | undefined): void {
  try {
    if (pid !== undefined) process.kill(-pid, 'SIGKILL');
  } catch {
    // They have all ended.
  }
}

import { Piscina } from 'piscina';
import { type Log, THREAD_FLAGS } from '#libs/runtime';
import { builtPath } from '../built.js';
import type { DocumentSettings } from '../config.js';
import { type Outcome, valueOf } from '../conversion/rejection.js';
import type { WorkerData } from './tasks.js';
import type { Tasks } from './worker.js';

type Result<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

const IDLE_THREAD_LIFE_MS = 60_000;

/** Runs work on PDFs off the event loop. A task that meets its deadline is ended with its thread. */
export class PdfPool {
  private readonly threads: Piscina;

  constructor(maxThreads: number, settings: DocumentSettings, log: Log) {
    this.threads = new Piscina({
      filename: builtPath('pdf/worker.cjs'),
      execArgv: [...THREAD_FLAGS],
      workerData: { memoryBytes: settings.pdfMemoryBytes } satisfies WorkerData,
      resourceLimits: { maxOldGenerationSizeMb: settings.pdfMemoryBytes / 2 ** 20 },
      // With none, nothing would replace an ended thread for the tasks that are already queued.
      minThreads: 1,
      maxThreads,
      idleTimeout: IDLE_THREAD_LIFE_MS,
      // A thread that blocks while it is idle never collects its last task's memory.
      atomics: 'disabled',
    });
    this.threads.on('error', (err: unknown) => log.error({ err }, 'An idle PDF worker failed'));
  }

  /** Throws `Rejected` if the fault is the file's. */
  async run<Name extends keyof Tasks>(
    name: Name,
    task: Parameters<Tasks[Name]>[0],
    signal: AbortSignal,
  ): Promise<Result<Name>> {
    return valueOf((await this.threads.run({ name, task }, { signal })) as Outcome<Result<Name>>);
  }

  /** Tasks in hand fail. */
  close(): Promise<void> {
    return this.threads.destroy();
  }
}

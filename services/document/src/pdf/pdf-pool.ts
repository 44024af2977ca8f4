import { join } from 'node:path';
import { Piscina } from 'piscina';
import type { Log } from '#libs/runtime';
import type { DocumentSettings } from '../config.js';
import type { SavedPdf, ComposeTask, ConvertTask, Rejection, WorkerData } from './tasks.js';

const WORKER = join(import.meta.dirname, 'worker.js');

const IDLE_THREAD_LIFE_MS = 60_000;

/** Runs PDFium off the event loop. A task that meets its deadline is ended with its thread. */
export class PdfPool {
  private readonly threads: Piscina;

  constructor(settings: DocumentSettings, log: Log) {
    this.threads = new Piscina({
      filename: WORKER,
      workerData: { memoryBytes: settings.pdfMemoryBytes } satisfies WorkerData,
      // With none, nothing would replace an ended thread for the tasks that are already queued.
      minThreads: 1,
      maxThreads: settings.pdfWorkers,
      idleTimeout: IDLE_THREAD_LIFE_MS,
      // A thread that blocks while it is idle never collects its last task's memory.
      atomics: 'disabled',
    });
    this.threads.on('error', (err: unknown) => log.error({ err }, 'An idle PDF worker failed'));
  }

  convert(task: ConvertTask, deadline: AbortSignal): Promise<SavedPdf | Rejection> {
    return this.run('convert', task, deadline);
  }

  compose(task: ComposeTask, deadline: AbortSignal): Promise<SavedPdf | Rejection> {
    return this.run('compose', task, deadline);
  }

  /** Tasks in hand fail. */
  close(): Promise<void> {
    return this.threads.destroy();
  }

  private run<Result>(name: string, task: object, signal: AbortSignal): Promise<Result> {
    return this.threads.run(task, { name, signal }) as Promise<Result>;
  }
}

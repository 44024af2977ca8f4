import which from 'which';
import { messageOf } from '#libs/runtime';
import type { DriverSettings } from '../config.js';
import type { Driver, JobKey, Printable } from '../driver.js';
import type { PrinterJob } from '../printer-job.rules.js';
import { offline, type PrinterStatus } from '../printer.rules.js';
import { runProgram } from './run-program.js';
import { askSpooler } from './spooler.js';
import { findSpoolerJob, isVirtual, judgeWindowsQueue, printSettingsOf } from './spooler.rules.js';

/** A Windows queue: SumatraPDF hands a job over, and PowerShell tells what the spooler sees. */
export class WindowsQueue implements Driver {
  readonly kind = 'windows';
  readonly pollMs: number;

  constructor(
    private readonly name: string,
    private readonly settings: DriverSettings,
  ) {
    this.pollMs = settings.windowsPollMs;
  }

  async status(): Promise<PrinterStatus> {
    const { powershellPath, sumatraPath } = this.settings;
    try {
      const { queue } = await askSpooler(powershellPath, { action: 'inspect', queue: this.name });
      if (!queue) return offline('Windows has no printer of this name for this user');
      const status = judgeWindowsQueue(queue);
      if (await which(sumatraPath, { nothrow: true })) return status;
      const detail = 'SumatraPDF was not found. Install it, and set SUMATRA_PATH in agent.json';
      return { ...status, condition: 'unsupported', detail };
    } catch (error) {
      return offline(messageOf(error));
    }
  }

  /** The spooler has no job until it has a document. */
  createJob(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  /** The file's name must contain the job's. */
  async send(_job: JobKey, { file, ticket }: Printable): Promise<void> {
    const { sumatraPath, windowsPrintTimeoutMs: timeoutMs } = this.settings;
    const settings = printSettingsOf(ticket);
    // SumatraPDF takes the word after -print-to for the name, even if it starts with a dash.
    const args = ['-print-to', this.name, '-print-settings', settings, '-silent', file];
    await runProgram('SumatraPDF', sumatraPath, { args, timeoutMs });
  }

  async findJob({ name }: JobKey): Promise<PrinterJob | undefined> {
    const question = { action: 'look', queue: this.name } as const;
    const { queue } = await askSpooler(this.settings.powershellPath, question);
    return queue && findSpoolerJob(queue, name);
  }

  cancelJob(name: string): Promise<void> {
    return this.removeJob(name);
  }

  async removeJob(job: string): Promise<void> {
    await askSpooler(this.settings.powershellPath, { action: 'remove', queue: this.name, job });
  }
}

/** Those that put ink on paper. */
export async function listWindowsQueues({ powershellPath }: DriverSettings): Promise<string[]> {
  const { queues = [] } = await askSpooler(powershellPath, { action: 'list' });
  return queues.filter((queue) => !isVirtual(queue)).map(({ name }) => name);
}

import { messageOf } from '#libs/runtime';
import type { Driver, JobKey, Printable } from '../driver.js';
import type { PrinterJob } from '../printer-job.rules.js';
import { offline, type PrinterStatus, type Ticket } from '../printer.rules.js';
import { askForFacts } from './ipp-facts.js';
import { IppJobs } from './ipp-jobs.js';
import type { Endpoint } from './ipp-request.js';
import { judgeDirectPrinter } from './ipp-status.rules.js';
import { trueSizeAt } from './ipp-ticket.rules.js';
import { StandingWarnings } from './standing-warnings.js';

/** A printer that is driven directly, with no spooler between that could repeat a job. */
export class IppPrinter implements Driver {
  readonly kind = 'ipp';
  private readonly jobs: IppJobs;
  private readonly warnings = new StandingWarnings();

  constructor(
    private readonly endpoint: Endpoint,
    readonly pollMs: number,
  ) {
    this.jobs = new IppJobs(endpoint);
  }

  status(): Promise<PrinterStatus> {
    return askForFacts(this.endpoint)
      .then(this.warnings.leaveOut)
      .then(judgeDirectPrinter, (error: unknown) =>
        offline(messageOf(error) || 'It does not answer'),
      );
  }

  async createJob(name: string, ticket: Ticket): Promise<number> {
    return this.jobs.create(name, ticket, trueSizeAt(await askForFacts(this.endpoint)));
  }

  send(job: JobKey, { file }: Printable, pointless?: AbortSignal): Promise<void> {
    return this.jobs.send(job, file, pointless);
  }

  async findJob(key: JobKey): Promise<PrinterJob | undefined> {
    const job = await this.jobs.find(key);
    return job && { ...job, spooled: false };
  }

  cancelJob(name: string): Promise<void> {
    return this.jobs.cancel(name);
  }

  removeJob(name: string): Promise<void> {
    return this.jobs.cancel(name);
  }
}

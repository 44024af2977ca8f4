import * as z from 'zod';
import { messageOf } from '#libs/runtime';
import { isLoopback } from '../../loopback.js';
import type { Driver, JobKey, Printable } from '../driver.js';
import type { PrinterJob } from '../printer-job.rules.js';
import { offline, type PrinterStatus, type Ticket } from '../printer.rules.js';
import { ANY_CERTIFICATE } from './certificate-check.js';
import { askForFacts } from './ipp-facts.js';
import { IppJobs } from './ipp-jobs.js';
import {
  type Endpoint,
  IppRefusal,
  isNotFound,
  readAnswer,
  requestIpp,
  TEXT,
} from './ipp-request.js';
import { type IppFacts, judgeCupsQueue, judgeState } from './ipp-status.rules.js';
import { TRUE_SIZE } from './ipp-ticket.rules.js';
import { StandingWarnings } from './standing-warnings.js';

/** A queue's defaults could add a banner page, put several pages on a side, or shrink them. */
const PLAIN_PAGES = { 'job-sheets': 'none', 'number-up': 1, ...TRUE_SIZE };

/** A CUPS queue, which turns PDF into whatever its printer reads. */
export class CupsQueue implements Driver {
  readonly kind = 'cups';
  private readonly endpoint: Endpoint;
  private readonly jobs: IppJobs;
  private readonly warnings = new StandingWarnings();

  constructor(
    private readonly address: { readonly server: string; readonly queue: string },
    readonly pollMs: number,
  ) {
    this.endpoint = {
      uri: `ipp://${address.server}/printers/${encodeURIComponent(address.queue)}`,
    };
    this.jobs = new IppJobs(this.endpoint);
  }

  async status(): Promise<PrinterStatus> {
    try {
      const facts = await askForFacts(this.endpoint);
      const device = this.deviceOf(facts);
      const word =
        device && (await askForFacts(device).then(this.warnings.leaveOut, () => 'silent' as const));
      return judgeCupsQueue(this.address, facts, word);
    } catch (error) {
      if (isNotFound(error)) return offline('CUPS has no queue of this name');
      return offline(`CUPS does not answer. ${messageOf(error)}`);
    }
  }

  createJob(name: string, ticket: Ticket): Promise<number> {
    // Without it, CUPS 2.4.2 tells the printer the queue's default in place of `print-color-mode`.
    const ColorModel = ticket.colour ? 'RGB' : 'Gray';
    return this.jobs.create(name, ticket, { ...PLAIN_PAGES, ColorModel });
  }

  send(job: JobKey, { file }: Printable, pointless?: AbortSignal): Promise<void> {
    return this.jobs.send(job, file, pointless);
  }

  async findJob(key: JobKey): Promise<PrinterJob | undefined> {
    const job = await this.jobs.find(key);
    const doubt = job?.state === 'completed' ? await this.checkCompleted(key.name) : {};
    return job && { ...job, ...doubt, spooled: true };
  }

  cancelJob(name: string): Promise<void> {
    return this.jobs.cancel(name);
  }

  /** CUPS keeps a job's file for a day unless the job is purged. */
  async removeJob(name: string): Promise<void> {
    const job = await this.jobs.find({ name });
    if (!job) return;
    const attributes = { 'job-id': job.id, 'purge-job': true };
    await requestIpp(this.endpoint, { operation: 'Cancel-Job', attributes });
  }

  /** Returns what speaks against CUPS's word that a job is completed. */
  private async checkCompleted(name: string): Promise<Partial<PrinterJob>> {
    const facts = await askForFacts(this.endpoint);
    const device = this.deviceOf(facts);
    if (!device) {
      // CUPS is done when the data has gone, and hears no more from a printer that stood still then.
      const isStranded = judgeState(facts).condition !== 'ready';
      return isStranded ? { reasons: ['queued-in-device'] } : {};
    }

    // CUPS can miss that the printer aborted a job.
    const own = await new IppJobs(device).find({ name }).catch((error: unknown) => {
      if (error instanceof IppRefusal) return undefined;
      throw error;
    });
    return own ? { state: own.state } : { unconfirmed: true };
  }

  /** The printer itself, if it speaks IPP at an address that means the same here as to CUPS. */
  private deviceOf({ deviceUri = '' }: IppFacts): Endpoint | undefined {
    // A DNS-SD name is no host name.
    const isPlain = /^ipps?:/.test(deviceUri) && !deviceUri.includes('._tcp');
    if (!isPlain || !isLoopback(this.address.server)) return undefined;
    // What follows the question mark is meant for CUPS.
    return { uri: deviceUri.replace(/\?.*/, ''), certificateSha256: ANY_CERTIFICATE };
  }
}

/** None if no server listens. */
export async function listCupsQueues(server: string): Promise<string[]> {
  try {
    const response = await requestIpp(
      { uri: `ipp://${server}/` },
      { operation: 'CUPS-Get-Printers', attributes: { 'requested-attributes': ['printer-name'] } },
    );
    const queues = z.array(z.object({ 'printer-name': TEXT }));
    return readAnswer(queues, response['printer-attributes-tag']).map((one) => one['printer-name']);
  } catch (cause) {
    if (isNotFound(cause) || (cause as NodeJS.ErrnoException).code === 'ECONNREFUSED') return [];
    throw new Error(`CUPS at ${server} did not list its queues: ${messageOf(cause)}`, { cause });
  }
}

import { createReadStream } from 'node:fs';
import * as z from 'zod';
import type { JobKey } from '../driver.js';
import type { PrinterJob } from '../printer-job.rules.js';
import type { Ticket } from '../printer.rules.js';
import {
  type Endpoint,
  type IppRequest,
  isNotFound,
  readAnswer,
  requestIpp,
  setOf,
  TEXT,
  WORD,
} from './ipp-request.js';
import { attributesOf, findBroken } from './ipp-ticket.rules.js';

/** A printer may read a document only as fast as it prints it. */
const UPLOAD_TIMEOUT_MS = 1_800_000;

const JOB = z.object({
  'job-id': z.int(),
  'job-name': TEXT.default(''),
  'job-state': z.enum([
    'pending',
    'pending-held',
    'processing',
    'processing-stopped',
    'canceled',
    'aborted',
    'completed',
  ]),
  'job-state-reasons': setOf(WORD),
  'job-impressions-completed': z.int().nonnegative().optional().catch(undefined),
  'time-at-processing': z.unknown().optional(),
});
const JOB_FIELDS = { 'requested-attributes': Object.keys(JOB.shape) };

type WhichJobs = 'not-completed' | 'completed';
export type IppJob = Omit<PrinterJob, 'spooled'> & { readonly id: number };

/** The job operations that printers and CUPS have in common. */
export class IppJobs {
  constructor(private readonly endpoint: Endpoint) {}

  /** If it throws, an empty job may be left, for whoever removes the job by its name. */
  async create(name: string, ticket: Ticket, more: object): Promise<number> {
    const response = await requestIpp(this.endpoint, {
      operation: 'Create-Job',
      attributes: { 'job-name': name },
      jobAttributes: { ...attributesOf(ticket), ...more },
    });
    // IPP lets a printer take a job with its own defaults in place of what it cannot do.
    const ignored = response['unsupported-attributes-tag'].flatMap((group) => Object.keys(group));
    const broken = findBroken(ticket, ignored);
    if (broken.length > 0) throw new Error(`The printer would ignore ${broken.join(', ')}`);
    return readAnswer(JOB.pick({ 'job-id': true }), response['job-attributes-tag'][0])['job-id'];
  }

  async send({ id }: JobKey, file: string, signal?: AbortSignal): Promise<void> {
    const data = createReadStream(file);
    await requestIpp(this.endpoint, {
      operation: 'Send-Document',
      attributes: { 'job-id': id, 'document-format': 'application/pdf', 'last-document': true },
      data,
      timeoutMs: UPLOAD_TIMEOUT_MS,
      signal,
    }).finally(() => data.destroy());
  }

  /** The name must match too, since a printer that restarts uses its ids again. */
  async find({ id, name }: JobKey): Promise<IppJob | undefined> {
    if (id !== undefined) {
      const attributes = { 'job-id': id, ...JOB_FIELDS };
      return (await this.ask(name, { operation: 'Get-Job-Attributes', attributes }))[0];
    }
    // In this order, a job that ends between the two questions is still found.
    return (await this.list(name, 'not-completed'))[0] ?? (await this.list(name, 'completed'))[0];
  }

  /** By name, since the answer that gave the id may have been lost. */
  async cancel(name: string): Promise<void> {
    for (const { id } of await this.list(name, 'not-completed')) {
      await requestIpp(this.endpoint, { operation: 'Cancel-Job', attributes: { 'job-id': id } });
    }
  }

  private list(name: string, which: WhichJobs): Promise<IppJob[]> {
    const attributes = { 'which-jobs': which, ...JOB_FIELDS };
    return this.ask(name, { operation: 'Get-Jobs', attributes });
  }

  private async ask(name: string, request: IppRequest): Promise<IppJob[]> {
    const response = await requestIpp(this.endpoint, request).catch((error: unknown) => {
      if (isNotFound(error)) return undefined;
      throw error;
    });
    // Whatever passes a job on may put something in front of its name.
    return (response?.['job-attributes-tag'] ?? [])
      .filter((found) => JOB.shape['job-name'].parse(found['job-name']).endsWith(name))
      .map((found) => readJob(readAnswer(JOB, found)));
  }
}

function readJob(job: z.infer<typeof JOB>): IppJob {
  const state = job['job-state'];
  return {
    id: job['job-id'],
    state,
    reasons: job['job-state-reasons'],
    impressions: job['job-impressions-completed'],
    neverStarted: job['time-at-processing'] === '',
    holdup: state === 'processing-stopped' || state === 'pending-held' ? 'fault' : undefined,
  };
}

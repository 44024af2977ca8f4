import { createReadStream } from 'node:fs';
import { z } from 'zod';
import { PAPERS } from '#libs/contracts';
import { IppRefusal, type IppRequest, requestIpp, setOf } from './ipp-request.js';
import type { PrinterJob } from './printer-job.rules.js';
import { judgePrinter, type PrinterStatus } from './printer.rules.js';

/** A printer may read a document only as fast as it prints it. */
const UPLOAD_TIMEOUT_MS = 1_800_000;

/** The copies are built into the PDF. */
const JOB_TICKET = {
  copies: 1,
  media: 'iso_a4_210x297mm',
  sides: 'one-sided',
  'print-color-mode': 'monochrome',
};

// The client gives a number for an enum that it does not know, and '' for "no value".
const WORD = z.coerce.string();

const PRINTER = z.object({
  'printer-state': WORD,
  'printer-state-reasons': setOf(WORD),
  'printer-is-accepting-jobs': z.boolean().default(true),
  'document-format-supported': setOf(WORD),
  'operations-supported': setOf(WORD),
  'media-supported': setOf(WORD),
  'sides-supported': setOf(WORD),
  'color-supported': z.boolean().default(false),
});

const JOB = z.object({
  'job-id': z.int(),
  'job-name': z.string().default(''),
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

/** A printer that is driven directly, with no spooler between that could repeat a job. */
export class IppPrinter {
  constructor(private readonly uri: string) {}

  async status(): Promise<PrinterStatus> {
    try {
      const response = await requestIpp(this.uri, {
        operation: 'Get-Printer-Attributes',
        attributes: { 'requested-attributes': Object.keys(PRINTER.shape) },
      });
      const printer = PRINTER.parse(response['printer-attributes-tag'][0]);
      const status = judgePrinter({
        state: printer['printer-state'],
        reasons: printer['printer-state-reasons'],
        acceptsJobs: printer['printer-is-accepting-jobs'],
        formats: printer['document-format-supported'],
        operations: printer['operations-supported'],
      });
      const media = printer['media-supported'].join();
      const capabilities = {
        papers: PAPERS.filter((paper) => media.includes(`iso_${paper.toLowerCase()}_`)),
        colour: printer['color-supported'],
        duplex: printer['sides-supported'].includes('two-sided-long-edge'),
      };
      return { ...status, capabilities };
    } catch {
      return { condition: 'offline', idle: false };
    }
  }

  /** Makes an empty job, which prints nothing, so that its id is known before anything is sent. */
  async createJob(name: string): Promise<number> {
    const [job] = await this.askForJobs({
      operation: 'Create-Job',
      attributes: { 'job-name': name },
      jobAttributes: JOB_TICKET,
    });
    return JOB.pick({ 'job-id': true }).parse(job)['job-id'];
  }

  /** Not safe to repeat: some printers take a second document and print it. */
  async sendDocument(id: number, file: string): Promise<void> {
    const data = createReadStream(file);
    await requestIpp(this.uri, {
      operation: 'Send-Document',
      attributes: { 'job-id': id, 'document-format': 'application/pdf', 'last-document': true },
      data,
      timeoutMs: UPLOAD_TIMEOUT_MS,
    }).finally(() => data.destroy());
  }

  /** The name must match too, since a printer that restarts uses its ids again. */
  async findJob(id: number, name: string): Promise<PrinterJob | undefined> {
    const attributes = { 'job-id': id, ...JOB_FIELDS };
    const [found] = await this.askForJobs({ operation: 'Get-Job-Attributes', attributes }).catch(
      (error: unknown) => {
        if (error instanceof IppRefusal && /not-found|gone/.test(error.statusCode)) return [];
        throw error;
      },
    );
    const job = found && JOB.parse(found);
    if (!job || !hasName(job, name)) return undefined;
    return {
      state: job['job-state'],
      reasons: job['job-state-reasons'],
      impressions: job['job-impressions-completed'],
      neverStarted: job['time-at-processing'] === '',
    };
  }

  /** By name, since the answer that gave the id may have been lost. */
  async cancelJobs(name: string): Promise<void> {
    const attributes = { 'which-jobs': 'not-completed', ...JOB_FIELDS };
    for (const found of await this.askForJobs({ operation: 'Get-Jobs', attributes })) {
      const job = JOB.parse(found);
      if (!hasName(job, name)) continue;
      await requestIpp(this.uri, {
        operation: 'Cancel-Job',
        attributes: { 'job-id': job['job-id'] },
      });
    }
  }

  private async askForJobs(request: IppRequest): Promise<object[]> {
    return (await requestIpp(this.uri, request))['job-attributes-tag'];
  }
}

/** The client puts a name's language, if it has one, in front of it. */
function hasName(job: z.infer<typeof JOB>, name: string): boolean {
  return job['job-name'].endsWith(name);
}

import type { NameOf, PrinterDriver } from '#libs/contracts';
import type { PrinterJob } from './printer-job.rules.js';
import type { PrinterStatus, Ticket } from './printer.rules.js';

/** The name is unique to an attempt. The id is missing where the printer has not told it. */
export interface JobKey {
  readonly name: string;
  readonly id?: number;
}

/** A downloaded file, and how the customer paid to have it printed. */
export interface Printable {
  readonly file: string;
  readonly ticket: Ticket;
}

/** A way to one printer. Only `send` can make it print. */
export interface Driver {
  readonly kind: NameOf<typeof PrinterDriver>;
  /** How often it is worth asking. */
  readonly pollMs: number;

  /** Never throws: a printer that gives no answer is offline. */
  status(): Promise<PrinterStatus>;

  /** Makes an empty job where that can be done, so that its id is known before anything is sent. */
  createJob(name: string, ticket: Ticket): Promise<number | undefined>;

  /** Hands over one copy. Not safe to repeat, and it may have printed even if it throws. */
  send(job: JobKey, printable: Printable, pointless: AbortSignal): Promise<void>;

  /** Throws if the printer does not say. Not finding a job proves nothing. */
  findJob(job: JobKey): Promise<PrinterJob | undefined>;

  /** Cancels the job if it has not ended. */
  cancelJob(name: string): Promise<void>;

  /** Leaves nothing of the job that could print later, and no copy of its file in a spooler. */
  removeJob(name: string): Promise<void>;
}

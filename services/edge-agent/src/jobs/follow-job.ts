import { Injectable } from '@nestjs/common';
import { Log, messageOf, pause } from '#libs/runtime';
import { EdgeAgentSettings } from '../config.js';
import { Deadline } from '../deadline.js';
import { Centre } from '../link/centre.js';
import type { IppPrinter } from '../printers/ipp-printer.js';
import { judgePrinterJob, type Outcome } from '../printers/printer-job.rules.js';
import { type Entry, jobNameOf } from './journal.js';

/** A short job is over before the usual interval has passed once. */
const FIRST_LOOK_MS = 100;

/** Watches a job in the printer until it ends. It observes and cancels, and never sends. */
@Injectable()
export class FollowJob {
  constructor(
    private readonly settings: EdgeAgentSettings,
    private readonly centre: Centre,
    private readonly log: Log,
  ) {}

  async run(printer: IppPrinter, entry: Entry, stopping: AbortSignal): Promise<Outcome> {
    const { printerJobId, impressions: ordered, accepted = false } = entry;
    if (printerJobId === undefined) {
      return { kind: 'not_sent', reason: 'The agent stopped before it sent the job' };
    }

    const { printerPollMs, printerSilenceMs, progressReportMs } = this.settings;
    const name = jobNameOf(entry);
    let patience = Deadline.in(printerSilenceMs);
    let reportDue = Deadline.in(0);

    for (let waitMs = FIRST_LOOK_MS; ; waitMs = Math.min(waitMs * 2, printerPollMs)) {
      stopping.throwIfAborted();
      try {
        const seen = judgePrinterJob(await printer.findJob(printerJobId, name), ordered, accepted);
        if (seen.kind === 'awaiting_document') {
          // No more of the document will come, and the empty job would block the printer.
          const hasStalled = patience.hasPassed();
          if (!accepted || hasStalled) await printer.cancelJobs(name);
          if (hasStalled) return { kind: 'unknown', reason: 'The printer never began the job' };
        } else if (seen.kind === 'printing') {
          patience = Deadline.in(printerSilenceMs);
          if (reportDue.hasPassed()) {
            reportDue = Deadline.in(progressReportMs);
            // Not awaited: the printer may forget the job while the centre keeps us waiting.
            void this.reportProgress(entry, seen.impressions);
          }
        } else {
          return seen;
        }
      } catch (error) {
        if (patience.hasPassed()) {
          return { kind: 'unknown', reason: `The printer stopped answering: ${messageOf(error)}` };
        }
      }
      await pause(waitMs, stopping);
    }
  }

  private async reportProgress({ attemptId, orderNo }: Entry, impressions: number): Promise<void> {
    try {
      await this.centre.report({ attemptId, report: { case: 'printing', value: { impressions } } });
    } catch (err) {
      this.log.warn({ err, orderNo }, 'A progress report was lost');
    }
  }
}

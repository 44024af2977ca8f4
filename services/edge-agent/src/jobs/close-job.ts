import { Injectable } from '@nestjs/common';
import {
  Evidence,
  type Fields,
  memberOf,
  Refusal,
  type ReportAttemptRequest,
} from '#libs/contracts';
import { Log } from '#libs/runtime';
import { Centre } from '../link/centre.js';
import type { Outcome } from '../printers/printer-job.rules.js';
import type { Queue } from '../printers/queues.js';
import { Downloads } from './downloads.js';
import { FollowJob } from './follow-job.js';
import { type Entry, jobKeyOf } from './journal-entry.js';
import { Journal } from './journal.js';

/** Takes a journal entry to its end. Every step can be repeated, after an error or a crash. */
@Injectable()
export class CloseJob {
  constructor(
    private readonly centre: Centre,
    private readonly journal: Journal,
    private readonly downloads: Downloads,
    private readonly followJob: FollowJob,
    private readonly log: Log,
  ) {}

  async run(queue: Queue, open: Entry, stopping: AbortSignal): Promise<void> {
    const outcome = open.outcome ?? (await this.followJob.untilEnd(queue, open, stopping));
    // Not journalled, so that the printer is asked again if the centre puts the report off: until
    // the grant has run out, the agent that this folder was copied from may still send the job.
    if (!open.outcome && outcome.kind === 'not_sent') {
      await this.report(open, outcome);
      return this.journal.forget(open);
    }

    let entry: Entry = { ...open, outcome };
    if (!open.outcome) await this.journal.write(entry);
    if (!entry.removed && (await this.remove(queue, entry))) {
      entry = { ...entry, removed: true };
      await this.journal.write(entry);
    }
    await this.report(entry, outcome);

    // Any other job that stays behind could print later, block the printer, or keep its file there.
    const hasLeftPrinter = queue.driver.kind === 'ipp' && outcome.kind === 'ended';
    if (entry.removed || hasLeftPrinter) await this.journal.forget(entry);
    else await this.journal.write({ ...entry, reported: true });
  }

  /** Tries again to remove jobs that could not be removed before their outcome was reported. */
  async removeLeftovers(queue: Queue): Promise<void> {
    for (const entry of this.journal.findLeftovers(queue.name)) {
      if (await this.remove(queue, entry)) await this.journal.forget(entry);
    }
  }

  private async remove({ driver }: Queue, entry: Entry): Promise<boolean> {
    try {
      await driver.removeJob(jobKeyOf(entry).name);
      await this.downloads.erase(entry);
      return true;
    } catch (err) {
      this.log.warn({ err, orderNo: entry.orderNo }, 'A job may be left in the printer');
      return false;
    }
  }

  /** Returns once the centre has taken the outcome, or has said that it never will. */
  private async report(entry: Entry, outcome: Outcome): Promise<void> {
    const { attemptId, orderNo } = entry;
    const refusal = await this.centre.report({ attemptId, report: reportOf(outcome) });
    if (refusal instanceof Refusal) {
      this.log.error({ orderNo, attemptId, outcome, refusal }, 'The centre refused an outcome');
      return this.journal.keepRefused({ ...entry, outcome });
    }
    this.log.info({ orderNo, attemptId, outcome }, 'Reported an outcome');
  }
}

function reportOf(outcome: Outcome): Fields<ReportAttemptRequest>['report'] {
  if (outcome.kind === 'ended') {
    const { impressions, evidence } = outcome;
    return { case: 'ended', value: { impressions, evidence: memberOf(Evidence, evidence) } };
  }
  const value = { reason: outcome.reason };
  return outcome.kind === 'not_sent' ? { case: 'notSent', value } : { case: 'unknown', value };
}

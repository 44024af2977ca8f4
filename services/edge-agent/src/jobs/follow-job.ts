import { Injectable } from '@nestjs/common';
import { Log, messageOf, pause } from '#libs/runtime';
import { EdgeAgentSettings } from '../config.js';
import { Deadline } from '../deadline.js';
import { Centre } from '../link/centre.js';
import {
  hasEnded,
  judgePrinterJob,
  mayHaveDocument,
  type Outcome,
  type PrinterJob,
} from '../printers/printer-job.rules.js';
import { type Holdup, holdupOf } from '../printers/printer.rules.js';
import type { Queue } from '../printers/queues.js';
import { type Entry, jobKeyOf } from './journal-entry.js';
import { Journal } from './journal.js';
import { Progress } from './progress.js';

/** A short job is over before the usual interval has passed once. */
const FIRST_LOOK_SHARE = 0.1;

/** For the answer to an upload to arrive, once the printer has ended or lost its job. */
const LAST_ANSWER_MS = 5_000;

/** Watches a job in the printer until it ends. It observes and cancels, and never sends. */
@Injectable()
export class FollowJob {
  /** For each queue, the attempt that this process sent and has never seen in trouble. */
  private readonly untroubled = new Map<Queue, string>();

  constructor(
    private readonly settings: EdgeAgentSettings,
    private readonly centre: Centre,
    private readonly journal: Journal,
    private readonly log: Log,
  ) {}

  async untilEnd(queue: Queue, entry: Entry, stopping: AbortSignal): Promise<Outcome> {
    const { driver } = queue;
    const { accepted = false } = entry;
    let { sending } = entry;
    const { printerSilenceMs } = this.settings;
    const key = jobKeyOf(entry);
    const progress = this.progressOf(entry);
    let patience = Deadline.in(printerSilenceMs);
    let silence: Deadline | undefined;
    let impressions = accepted ? 0 : undefined;
    let cancelled = false;

    for (
      let waitMs = driver.pollMs * FIRST_LOOK_SHARE;
      ;
      waitMs = Math.min(waitMs * 2, driver.pollMs)
    ) {
      stopping.throwIfAborted();
      let job: PrinterJob | undefined;
      try {
        job = await driver.findJob(key);
        silence = undefined;
      } catch (error) {
        this.untroubled.delete(queue);
        // From the first failure: a computer that has slept needs a moment to find its network.
        silence ??= Deadline.in(printerSilenceMs);
        if (silence.hasPassed())
          return unknown(`The printer stopped answering: ${messageOf(error)}`);
        if (impressions !== undefined) progress.tell(impressions, 'offline');
        await pause(waitMs, stopping);
        continue;
      }

      // The journal is not proof enough: it may be a copy, or restored from a backup.
      if (!sending && !mayHaveDocument(job)) {
        return { kind: 'not_sent', reason: 'The agent stopped before it sent the job' };
      }
      if (!job && cancelled) return unknown('The job was cancelled, and left no count');
      // CUPS takes a job that the printer lost in a restart for completed. But some printers keep no
      // history at all, so that alone proves nothing.
      if (job?.unconfirmed && this.untroubled.get(queue) !== entry.attemptId) {
        return unknown('The spooler calls the job completed, but the printer does not know it');
      }

      const seen = judgePrinterJob(job, entry, accepted);
      if (!sending && !(seen.kind === 'awaiting_document' && job?.neverStarted)) {
        // From here on, the job's absence must not pass for proof that it was never sent.
        sending = true;
        await this.journal.write({ ...entry, sending });
      }
      if (seen.kind === 'printing') {
        impressions = seen.impressions;
        progress.tell(impressions, this.noteHoldup(queue, seen.holdup));
        if (!progress.mustStop) patience = Deadline.in(printerSilenceMs);
        if (patience.hasPassed()) return unknown('The printer did not cancel the job');
      } else if (seen.kind !== 'awaiting_document') {
        return seen;
      } else if (patience.hasPassed()) {
        return unknown('The printer never began the job');
      }

      // No more of the document will come, and the empty job would block the printer.
      const isStranded = seen.kind === 'awaiting_document' && !accepted;
      if (!cancelled && (progress.mustStop || isStranded))
        cancelled = await this.cancel(queue, entry);
      await pause(waitMs, stopping);
    }
  }

  /**
   * A printer that runs out of paper may stop reading, so a job can stall before it is all sent.
   * Returns early if the job is over, since a printer that lost power never answers the upload.
   */
  async whileSending(queue: Queue, entry: Entry, sent: AbortSignal): Promise<void> {
    const { driver } = queue;
    const progress = this.progressOf(entry);
    let cancelled = false;
    let impressions: number | undefined;
    let lastAnswer: Deadline | undefined;
    this.untroubled.set(queue, entry.attemptId);

    for (;;) {
      await pause(driver.pollMs, sent);
      if (sent.aborted) return;
      const job = await driver.findJob(jobKeyOf(entry)).catch(() => null);
      if (job === null) {
        // A printer that has not begun may only be too busy with the upload to answer.
        if (impressions !== undefined)
          progress.tell(impressions, this.noteHoldup(queue, 'offline'));
        continue;
      }
      // Without an id, the job may not have been made yet.
      const isOver = entry.printerJobId !== undefined && (!job || hasEnded(job));
      if (isOver && (lastAnswer ??= Deadline.in(LAST_ANSWER_MS)).hasPassed()) return;

      const seen = judgePrinterJob(job, entry, true);
      if (seen.kind === 'printing') {
        impressions = seen.impressions;
        progress.tell(impressions, this.noteHoldup(queue, seen.holdup));
      }
      if (progress.mustStop && !cancelled) cancelled = await this.cancel(queue, entry);
    }
  }

  private noteHoldup(queue: Queue, own: Holdup | undefined): Holdup | undefined {
    const holdup = holdupAt(queue, own);
    if (holdup) this.untroubled.delete(queue);
    return holdup;
  }

  private progressOf(entry: Entry): Progress {
    return new Progress(entry, this.settings.progressReportMs, this.centre, this.log);
  }

  private async cancel({ driver }: Queue, entry: Entry): Promise<boolean> {
    try {
      await driver.cancelJob(jobKeyOf(entry).name);
      return true;
    } catch (err) {
      this.log.warn({ err, orderNo: entry.orderNo }, 'The printer did not cancel a job');
      return false;
    }
  }
}

/** A job often says only that it has stopped, and its printer says why. */
function holdupAt({ status }: Queue, own: Holdup | undefined): Holdup | undefined {
  return own && own !== 'fault' ? own : ((status && holdupOf(status)) ?? own);
}

function unknown(reason: string): Outcome {
  return { kind: 'unknown', reason };
}

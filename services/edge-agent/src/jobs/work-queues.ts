import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import {
  Evidence,
  type Fields,
  memberOf,
  Refusal,
  type ReportAttemptRequest,
} from '#libs/contracts';
import { Log, Loop, pause } from '#libs/runtime';
import { EdgeAgentSettings } from '../config.js';
import { Centre } from '../link/centre.js';
import { IppPrinter } from '../printers/ipp-printer.js';
import type { Outcome } from '../printers/printer-job.rules.js';
import { FollowJob } from './follow-job.js';
import { type Entry, jobNameOf, Journal } from './journal.js';
import { SubmitJob } from './submit-job.js';

/**
 * One loop for each queue, so each printer is serial and different printers are parallel. A loop
 * closes what the journal holds before it takes a lease, and so recovers from an error as it does
 * from a crash.
 */
@Injectable()
export class WorkQueues implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loops = new Map<string, Loop>();

  constructor(
    private readonly settings: EdgeAgentSettings,
    private readonly centre: Centre,
    private readonly journal: Journal,
    private readonly submitJob: SubmitJob,
    private readonly followJob: FollowJob,
    private readonly log: Log,
  ) {
    for (const [queueName, uri] of settings.printers) {
      const printer = new IppPrinter(uri);
      const loop = new Loop(
        `The queue ${queueName}`,
        (stopping) => this.step(queueName, printer, stopping),
        log,
      );
      centre.onReachable(() => loop.wake());
      centre.onJobWaiting(queueName, () => loop.wake());
      this.loops.set(queueName, loop);
    }
  }

  onApplicationBootstrap(): void {
    for (const loop of this.loops.values()) loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all([...this.loops.values()].map((loop) => loop.stop()));
  }

  private async step(
    queueName: string,
    printer: IppPrinter,
    stopping: AbortSignal,
  ): Promise<number> {
    const { leasePollMs, printerPollMs } = this.settings;
    await this.closeOpenEntry(queueName, printer, stopping);

    // A job that stays before the gate can still be refunded without a doubt.
    const { condition, idle } = await printer.status();
    if (condition !== 'ready' || !idle) return printerPollMs;
    const lease = await this.centre.leaseJob(queueName);
    if (!lease) return leasePollMs;

    const accepted = await this.submitJob.run(queueName, printer, lease, stopping);
    await this.closeOpenEntry(queueName, printer, stopping);
    // Otherwise one short outage of the file store would use up all of a job's leases.
    if (!accepted) await pause(leasePollMs, stopping);
    return 0;
  }

  private async closeOpenEntry(
    queueName: string,
    printer: IppPrinter,
    stopping: AbortSignal,
  ): Promise<void> {
    const entry = this.journal.findOpen(queueName);
    if (!entry) return;

    const outcome = entry.outcome ?? (await this.followJob.run(printer, entry, stopping));
    if (!entry.outcome) await this.journal.write({ ...entry, outcome });
    if (outcome.kind === 'not_sent') await this.dropEmptyJob(printer, entry);
    await this.report(entry, outcome);
  }

  private async dropEmptyJob(printer: IppPrinter, entry: Entry): Promise<void> {
    await printer.cancelJobs(jobNameOf(entry)).catch((err: unknown) => {
      this.log.warn({ err, orderNo: entry.orderNo }, 'An empty job may be left in the printer');
    });
  }

  private async report(entry: Entry, outcome: Outcome): Promise<void> {
    const { attemptId, orderNo } = entry;
    const refusal = await this.centre.report({ attemptId, report: reportOf(outcome) });
    if (refusal instanceof Refusal) {
      this.log.error({ orderNo, outcome, refusal }, 'The centre refused an outcome');
      return this.journal.setAside(entry);
    }
    this.log.info({ orderNo, outcome }, 'Reported an outcome');
    return this.journal.forget(entry);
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

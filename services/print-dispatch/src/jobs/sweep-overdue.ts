import { Injectable } from '@nestjs/common';
import { describeLack, findLack } from '#libs/contracts';
import { Database, type Transaction } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { FulfilmentMetrics } from '#libs/telemetry';
import { findNews } from '../printers/printer.queries.js';
import { hasOutdatedAgent } from '../printers/printer.rules.js';
import { WakeAgent } from '../printers/wake-agent.js';
import { PrintDispatchSettings } from '../config.js';
import { lockOrphanedJob } from './attempt.queries.js';
import { giveUpJob, releaseLease, sendToReview } from './end-attempt.js';
import type { Job } from './job.entity.js';
import { lockOverdueJob } from './job.queries.js';
import { WakeCustomers } from './wake-customers.js';

/** Before the gate, silence proves that nothing was printed. After it, silence proves nothing. */
@Injectable()
export class SweepOverdue extends Sweep {
  constructor(
    private readonly database: Database,
    private readonly settings: PrintDispatchSettings,
    private readonly wakeAgent: WakeAgent,
    private readonly wakeCustomers: WakeCustomers,
    private readonly metrics: FulfilmentMetrics,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
  }

  protected pass(): Promise<boolean> {
    return this.database.transaction(async (tx) => {
      const overdue = await lockOverdueJob(tx);
      const job = overdue ?? (await lockOrphanedJob(tx, this.settings.grantMs));
      if (!job) return false;

      await (overdue ? moveOn(tx, job, this.metrics) : takeBack(tx, job));
      this.wakeAgent.afterCommit(tx, job.printerId);
      this.wakeCustomers.afterCommit(tx, { printerId: job.printerId });
      return true;
    });
  }
}

async function moveOn(tx: Transaction, job: Job, metrics: FulfilmentMetrics): Promise<void> {
  if (job.state === 'leased') {
    const fate = await releaseLease(tx, job, 'The lease lapsed');
    if (fate === 'given_up') metrics.timedOut(tx, 'unsent');
    return;
  }
  metrics.timedOut(tx, job.state === 'queued' ? 'unsent' : 'unanswered');
  if (job.state === 'queued') return giveUpJob(tx, job, await explainWait(tx, job));

  const reason =
    job.state === 'submitting'
      ? 'The agent fell silent after it was allowed to send the job'
      : 'The printer had the job, and its end was not reported in time';
  return sendToReview(tx, job, reason, { final: false });
}

async function explainWait(tx: Transaction, { printerId, ticket }: Job): Promise<string> {
  const news = await findNews(tx, printerId);
  if (news && hasOutdatedAgent(news)) return 'Its agent is below the minimum version';
  const capabilities = news?.capabilities;
  const lack = capabilities && findLack(ticket, capabilities);
  return lack ? describeLack(lack, ticket) : 'The printer did not take the job in time';
}

async function takeBack(tx: Transaction, job: Job): Promise<void> {
  if (job.state === 'leased') {
    await releaseLease(tx, job, 'The agent was revoked');
    return;
  }
  await sendToReview(tx, job, 'The agent was revoked before it reported the end', { final: true });
}

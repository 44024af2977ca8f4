import { Controller } from '@nestjs/common';
import {
  type Answer,
  present,
  PrintAgent,
  Refusal,
  type ReportAttemptRequest,
  type ReportAttemptResponse,
} from '#libs/contracts';
import {
  Database,
  OnStoreCall,
  readClock,
  type StoreCaller,
  type Transaction,
} from '#libs/messaging';
import { WakeAgent } from '../printers/wake-agent.js';
import { PrintDispatchSettings } from '../config.js';
import { Attempt } from './attempt.entity.js';
import { finishJob, releaseLease, sendToReview } from './end-attempt.js';
import { Job } from './job.entity.js';
import { lockOwnAttempt } from './job.queries.js';
import { reviewTime } from './job.rules.js';
import { judgeReport, type Verdict } from './report.rules.js';

@Controller()
export class RecordReport {
  constructor(
    private readonly database: Database,
    private readonly settings: PrintDispatchSettings,
    private readonly wakeAgent: WakeAgent,
  ) {}

  @OnStoreCall(PrintAgent.reportAttempt)
  async handle(
    { attemptId, report }: ReportAttemptRequest,
    { accountKey }: StoreCaller,
  ): Promise<Answer<ReportAttemptResponse>> {
    if (!report.case) return Refusal.invalid('empty_report', 'The report says nothing.');

    return this.database.transaction(async (tx) => {
      const found = await lockOwnAttempt(tx, accountKey, attemptId);
      if (!found) return Refusal.notFound('attempt_not_found', 'This agent has no such attempt.');

      const { job, attempt } = found;
      await this.apply(tx, job, attempt, judgeReport(job, attempt, report));
      if (report.case !== 'printing') this.wakeAgent.afterCommit(tx, job.printerId);
      return { stop: false };
    });
  }

  private async apply(
    tx: Transaction,
    job: Job,
    attempt: Attempt,
    verdict: Verdict,
  ): Promise<void> {
    switch (verdict.kind) {
      case 'progress':
        return this.noteProgress(tx, job, attempt, verdict.impressions);
      case 'release':
        return releaseLease(tx, job, verdict.reason, this.settings);
      case 'finish':
        return finishJob(tx, job, verdict.result, verdict.reason);
      case 'review':
        return sendToReview(tx, job, verdict.reason);
      case 'contradiction':
        dispute(tx, job, verdict.delivered);
        return;
      case 'ignore':
        return;
    }
  }

  private async noteProgress(
    tx: Transaction,
    job: Job,
    attempt: Attempt,
    impressions: number,
  ): Promise<void> {
    const impressionsSeen = Math.max(impressions, attempt.impressionsSeen ?? 0);
    const gatePassedAt = present(attempt.gatePassedAt ?? undefined);
    const deadlineAt = reviewTime(gatePassedAt, await readClock(tx), this.settings);
    await tx.manager.update(Attempt, { id: attempt.id }, { impressionsSeen });
    await tx.manager.update(Job, { id: job.id }, { state: 'submitted', deadlineAt });
    if (job.state === 'submitting')
      tx.record(job.orderNo, 'job_submitted', 'The printer has the job');
  }
}

function dispute(tx: Transaction, { orderNo, tenantId }: Job, delivered: number): void {
  const message = `After the job had finished, the agent reported another count: ${delivered}`;
  tx.record(orderNo, 'job_disputed', message);
  tx.raiseAlert({ kind: 'print_disputed', subject: orderNo, message, tenantId, orderNo });
}

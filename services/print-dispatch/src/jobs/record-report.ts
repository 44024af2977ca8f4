import { Controller } from '@nestjs/common';
import {
  type Answer,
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
import { FulfilmentMetrics } from '#libs/telemetry';
import { PrintDispatchSettings } from '../config.js';
import { WakeAgent } from '../printers/wake-agent.js';
import { Attempt } from './attempt.entity.js';
import { type Locked, lockOwnAttempt } from './attempt.queries.js';
import { announceDoubt, finishJob, releaseLease, sendToReview } from './end-attempt.js';
import { noteProgress } from './note-progress.js';
import { isPremature, judgeReport, type Progress, type Verdict } from './report.rules.js';
import { WakeCustomers } from './wake-customers.js';

const PREMATURE = Refusal.unavailable(
  'grant_live',
  'Another run of the agent may still send this job. Report again when its grant has run out.',
);

@Controller()
export class RecordReport {
  constructor(
    private readonly database: Database,
    private readonly settings: PrintDispatchSettings,
    private readonly wakeAgent: WakeAgent,
    private readonly wakeCustomers: WakeCustomers,
    private readonly metrics: FulfilmentMetrics,
  ) {}

  @OnStoreCall(PrintAgent.reportAttempt)
  async handle(
    request: ReportAttemptRequest,
    { accountKey }: StoreCaller,
  ): Promise<Answer<ReportAttemptResponse>> {
    const { attemptId, report } = request;
    if (!report.case) return Refusal.invalid('empty_report', 'The report says nothing.');

    return this.database.transaction(async (tx) => {
      const found = await lockOwnAttempt(tx, accountKey, attemptId);
      if (!found) return Refusal.notFound('attempt_not_found', 'This agent has no such attempt.');
      const { job, attempt } = found;
      const now = await readClock(tx);
      if (isPremature(attempt, request, now, this.settings.grantMs)) return PREMATURE;

      const verdict = judgeReport(job, attempt, report);
      if (verdict.kind === 'progress') {
        return { stop: await noteProgress(tx, found, verdict, now, this.settings) };
      }
      await apply(tx, found, verdict);
      if (verdict.kind === 'finish' && report.case === 'ended' && attempt.gatePassedAt) {
        this.metrics.confirmed(tx, attempt.gatePassedAt, now);
      }
      this.wakeAgent.afterCommit(tx, job.printerId);
      this.wakeCustomers.afterCommit(tx, { printerId: job.printerId });
      // A job that is still in the printer after its attempt was closed may be refunded or reprinted.
      return { stop: report.case === 'printing' };
    });
  }
}

async function apply(
  tx: Transaction,
  found: Locked,
  verdict: Exclude<Verdict, Progress>,
): Promise<void> {
  const { job } = found;
  switch (verdict.kind) {
    case 'release':
      await releaseLease(tx, job, verdict.reason);
      return;
    case 'finish':
      return finishJob(tx, job, verdict.result, verdict.reason);
    case 'review':
      return sendToReview(tx, job, verdict.reason, { final: true });
    case 'contradiction':
      return dispute(tx, found, verdict.delivered);
    case 'ignore':
      return;
  }
}

async function dispute(
  tx: Transaction,
  { job, attempt }: Locked,
  delivered: number,
): Promise<void> {
  const { orderNo, tenantId } = job;
  const impressionsSeen = Math.max(delivered, attempt.impressionsSeen ?? 0);
  await tx.manager.update(Attempt, { id: attempt.id }, { impressionsSeen });

  const reason = `After its last word on the job, the agent spoke of it again: ${delivered} sides`;
  tx.record(orderNo, 'job_disputed', reason);
  const about = { subject: orderNo, tenantId, orderNo, deviceId: job.printerId };
  tx.raiseAlert({ kind: 'print_disputed', message: reason, ...about });
  // So that the order can show what was printed and not paid for, or stop a reprint.
  if (delivered > (job.delivered ?? 0)) {
    await announceDoubt(tx, job, { reason, atLeast: delivered, ended: true });
  }
}

import { Controller } from '@nestjs/common';
import { present, PrintCancelRequested } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { WakeAgent } from '../printers/wake-agent.js';
import { PrintDispatchSettings } from '../config.js';
import { finishJob } from './end-attempt.js';
import { insertJob, lockJob } from './job.queries.js';

/** A job can be cancelled until it passes the gate. After that it runs to its end. */
@Controller()
export class CancelJob {
  constructor(
    private readonly settings: PrintDispatchSettings,
    private readonly wakeAgent: WakeAgent,
  ) {}

  @OnEvent(PrintCancelRequested)
  async handle(cancellation: PrintCancelRequested, tx: Transaction): Promise<void> {
    const request = present(cancellation.request);
    // If the request has not arrived yet, it will find its round taken by a cancelled job.
    await insertJob(tx, request, this.settings.queueLimitMs);
    const job = await lockJob(tx, { orderNo: request.orderNo, round: request.round });
    if (job.state !== 'queued' && job.state !== 'leased') return;

    await finishJob(tx, job, { delivered: 0, evidence: 'never_sent' }, 'Cancelled before the gate');
    this.wakeAgent.afterCommit(tx, job.printerId);
  }
}

import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '#libs/messaging';
import { Log, Sweep } from '#libs/runtime';
import { WakeAgent } from '../printers/wake-agent.js';
import { PrintDispatchSettings } from '../config.js';
import { giveUpJob, releaseLease, sendToReview } from './end-attempt.js';
import type { Job } from './job.entity.js';
import { lockOverdueJob } from './job.queries.js';

/** Before the gate, silence proves that nothing was printed. After it, silence proves nothing. */
@Injectable()
export class SweepOverdue extends Sweep {
  constructor(
    private readonly database: Database,
    private readonly settings: PrintDispatchSettings,
    private readonly wakeAgent: WakeAgent,
    log: Log,
  ) {
    super(log, settings.sweepIntervalMs);
  }

  protected pass(): Promise<boolean> {
    return this.database.transaction(async (tx) => {
      const job = await lockOverdueJob(tx);
      if (!job) return false;

      await this.moveOn(tx, job);
      this.wakeAgent.afterCommit(tx, job.printerId);
      return true;
    });
  }

  private moveOn(tx: Transaction, job: Job): Promise<void> {
    switch (job.state) {
      case 'queued':
        return giveUpJob(tx, job, 'The printer did not take the job in time');
      case 'leased':
        return releaseLease(tx, job, 'The lease lapsed', this.settings);
      case 'submitting':
        return sendToReview(tx, job, 'The agent fell silent after it was allowed to send the job');
      default:
        return sendToReview(
          tx,
          job,
          'The printer had the job, and its end was not reported in time',
        );
    }
  }
}

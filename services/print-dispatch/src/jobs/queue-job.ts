import { Controller } from '@nestjs/common';
import { PrintRequested } from '#libs/contracts';
import { OnEvent, predatesRestore, type Transaction } from '#libs/messaging';
import { WakeAgent } from '../printers/wake-agent.js';
import { Printer } from '../printers/printer.entity.js';
import { holdRestored } from '../restore/hold-restored.js';
import { clearReview } from './clear-alerts.js';
import { giveUpJob } from './end-attempt.js';
import { insertJob } from './job.queries.js';
import { WakeCustomers } from './wake-customers.js';

@Controller()
export class QueueJob {
  constructor(
    private readonly wakeAgent: WakeAgent,
    private readonly wakeCustomers: WakeCustomers,
  ) {}

  @OnEvent(PrintRequested)
  async handle(request: PrintRequested, tx: Transaction): Promise<void> {
    const job = await insertJob(tx, request);
    if (!job) return;
    // A further round is what staff decided about the one before.
    if (job.round > 1) await clearReview(tx, { orderNo: job.orderNo, round: job.round - 1 });
    if (await predatesRestore(tx, job.queuedAt)) return holdRestored(tx, job);

    const printer = await tx.manager.findOneBy(Printer, {
      id: job.printerId,
      tenantId: job.tenantId,
    });
    if (!printer) return giveUpJob(tx, job, 'The printer is bound to no agent');

    tx.record(job.orderNo, 'job_queued', `For the queue ${printer.queueName}`);
    this.wakeAgent.afterCommit(tx, printer.id);
    this.wakeCustomers.afterCommit(tx, { printerId: job.printerId });
  }
}

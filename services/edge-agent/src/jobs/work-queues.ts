import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Log, Loop, pause } from '#libs/runtime';
import { EdgeAgentSettings } from '../config.js';
import { Centre } from '../link/centre.js';
import { type Queue, Queues } from '../printers/queues.js';
import { CloseJob } from './close-job.js';
import { Journal } from './journal.js';
import { SubmitJob } from './submit-job.js';

/**
 * One loop for each queue, so each printer is serial and different printers are parallel. A loop
 * closes what the journal holds before it takes a lease, and so recovers from an error as it does
 * from a crash.
 */
@Injectable()
export class WorkQueues implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loops: readonly Loop[];

  constructor(
    private readonly settings: EdgeAgentSettings,
    private readonly centre: Centre,
    private readonly journal: Journal,
    private readonly submitJob: SubmitJob,
    private readonly closeJob: CloseJob,
    queues: Queues,
    log: Log,
  ) {
    this.loops = queues.all.map((queue) => {
      const loop = new Loop(`The queue ${queue.name}`, (stop) => this.step(queue, stop), log);
      const wake = (): void => loop.wake();
      centre.onReachable(wake);
      centre.onJobWaiting(queue.name, wake);
      queue.on('change', wake);
      return loop;
    });
  }

  onApplicationBootstrap(): void {
    for (const loop of this.loops) loop.start();
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.loops.map((loop) => loop.stop()));
  }

  private async step(queue: Queue, stopping: AbortSignal): Promise<number> {
    const { leasePollMs } = this.settings;
    await this.closeOpenEntries(queue, stopping);
    await this.closeJob.removeLeftovers(queue);

    // A job that stays before the gate can still be refunded without a doubt.
    if (queue.status?.condition !== 'ready' || !queue.status.idle) return leasePollMs;
    const lease = await this.centre.leaseJob(queue.name);
    if (!lease) return leasePollMs;

    const accepted = await this.submitJob.run(queue, lease, stopping);
    await this.closeOpenEntries(queue, stopping);
    // Otherwise one short outage of the file store would use up all of a job's leases.
    if (!accepted) await pause(leasePollMs, stopping);
    return 0;
  }

  private async closeOpenEntries(queue: Queue, stopping: AbortSignal): Promise<void> {
    for (const entry of this.journal.findOpen(queue.name)) {
      await this.closeJob.run(queue, entry, stopping);
      // The last look may be from before the job used up the paper.
      await queue.refresh();
    }
  }
}

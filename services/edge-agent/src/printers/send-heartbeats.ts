import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { memberOf, PrinterCondition, PrinterDriver } from '#libs/contracts';
import { Log, Loop } from '#libs/runtime';
import { EdgeAgentSettings } from '../config.js';
import { Deadline } from '../deadline.js';
import { Journal } from '../jobs/journal.js';
import { Centre } from '../link/centre.js';
import { IppPrinter } from './ipp-printer.js';

/** Tells the centre of the printers as soon as it can, on each change, and at intervals. */
@Injectable()
export class SendHeartbeats implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;
  private told = '';
  private due = Deadline.in(0);

  constructor(
    private readonly settings: EdgeAgentSettings,
    private readonly centre: Centre,
    private readonly journal: Journal,
    log: Log,
  ) {
    this.loop = new Loop('The heartbeat', () => this.step(), log);
    centre.onReachable(() => this.loop.wake());
  }

  onApplicationBootstrap(): void {
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  private async step(): Promise<number> {
    const { printers, heartbeatMs, printerPollMs } = this.settings;
    const queues = await Promise.all(
      [...printers].map(async ([queueName, uri]) => {
        const { condition, capabilities } = await new IppPrinter(uri).status();
        return {
          queueName,
          condition: memberOf(PrinterCondition, condition),
          driver: PrinterDriver.IPP,
          capabilities,
          supplies: [],
        };
      }),
    );

    const news = JSON.stringify(queues);
    if (news !== this.told || this.due.hasPassed()) {
      // If the answer is lost, the centre may hold either the old news or this.
      this.told = '';
      await this.centre.sendHeartbeat({ queues, openAttemptIds: this.journal.openAttemptIds() });
      this.told = news;
      this.due = Deadline.in(heartbeatMs);
    }
    return Math.min(printerPollMs, heartbeatMs);
  }
}

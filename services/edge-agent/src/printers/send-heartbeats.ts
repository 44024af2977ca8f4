import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { memberOf, PrinterCondition } from '#libs/contracts';
import { Link } from '#libs/messaging';
import { Log, Loop } from '#libs/runtime';
import { EdgeAgentSettings } from '../config.js';
import { Deadline } from '../deadline.js';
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
    link: Link,
    log: Log,
  ) {
    this.loop = new Loop('The heartbeat', () => this.step(), log);
    link.onConnect(() => this.loop.wake());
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
        const { condition } = await new IppPrinter(uri).status();
        return { queueName, condition: memberOf(PrinterCondition, condition) };
      }),
    );

    const news = JSON.stringify(queues);
    if (news !== this.told || this.due.hasPassed()) {
      // If the answer is lost, the centre may hold either the old news or this.
      this.told = '';
      await this.centre.sendHeartbeat(queues);
      this.told = news;
      this.due = Deadline.in(heartbeatMs);
    }
    return Math.min(printerPollMs, heartbeatMs);
  }
}

import { Injectable } from '@nestjs/common';
import { JobWaiting } from '#libs/contracts';
import { Bus, Database, type Transaction } from '#libs/messaging';
import { findAgentToWake } from './printer.queries.js';

/** Agents also ask by themselves, so a wake-up that is lost only delays a job. */
@Injectable()
export class WakeAgent {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  afterCommit(tx: Transaction, printerId: string): void {
    tx.afterCommit(async () => {
      const agent = await findAgentToWake(this.database, printerId);
      if (agent) this.bus.signal(agent.accountKey, JobWaiting, { queueName: agent.queueName });
    });
  }
}

import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { type AccountResolver, Database, Link } from '#libs/messaging';
import { Log, Loop } from '#libs/runtime';
import { PrintDispatchSettings } from '../config.js';
import type { AccountHolder } from './account.rules.js';
import { listAccountHolders } from './agent.queries.js';
import { HubAccounts } from './hub-accounts.js';

export const ACCOUNT_BATCH = 100;

/**
 * Makes the hub's accounts what the database says, whether the hub has lost them, has come back
 * with old ones, or missed a push. Every replica does it; they can only push the same.
 */
@Injectable()
export class RestoreAccounts implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly loop: Loop;

  constructor(
    private readonly database: Database,
    private readonly accounts: HubAccounts,
    private readonly link: Link,
    { accountCheckMs }: PrintDispatchSettings,
    private readonly log: Log,
  ) {
    const step = async (stopping: AbortSignal): Promise<number> => {
      await accounts.connect((hub) => this.checkAll(hub, stopping));
      return accountCheckMs;
    };
    this.loop = new Loop("Restoring the hub's accounts", step, log, accountCheckMs);
  }

  onApplicationBootstrap(): void {
    this.link.onConnect(() => this.loop.wake());
    this.loop.start();
  }

  onModuleDestroy(): Promise<void> {
    return this.loop.stop();
  }

  /** Returns the agent as the hub now has it, or undefined if the push is left to the next check. */
  async pushNowOrLater(agentId: string): Promise<AccountHolder | undefined> {
    try {
      return await this.accounts.connect((hub) => this.accounts.push(hub, agentId));
    } catch (err) {
      this.log.warn({ err, agentId }, 'The hub did not take an account; it will be pushed again');
      this.loop.wake();
      return undefined;
    }
  }

  private async checkAll(hub: AccountResolver, stopping: AbortSignal): Promise<void> {
    const held = await hub.list();
    let failures = 0;
    for await (const agent of this.accountHolders()) {
      if (stopping.aborted) return;
      try {
        if (held.has(agent.accountKey) && (await this.accounts.isCurrent(hub, agent))) continue;
        const { revokedAt } = await this.accounts.push(hub, agent.id);
        this.log.info({ agentId: agent.id, revokedAt }, "Restored an agent's account on the hub");
      } catch (err) {
        if (!hub.isUp) throw err;
        this.log.error({ err, agentId: agent.id }, "An agent's account could not be restored");
        failures += 1;
      }
    }
    // So that the loop comes back early, and backs off if the fault stays.
    if (failures > 0) throw new Error(`${failures} of the accounts could not be restored`);
  }

  private async *accountHolders(): AsyncGenerator<AccountHolder> {
    let batch: AccountHolder[] = [];
    do {
      const afterId = batch.at(-1)?.id ?? '';
      batch = await listAccountHolders(this.database.manager, afterId, ACCOUNT_BATCH);
      yield* batch;
    } while (batch.length === ACCOUNT_BATCH);
  }
}

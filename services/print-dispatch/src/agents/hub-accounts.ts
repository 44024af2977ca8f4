import { Injectable } from '@nestjs/common';
import { Database, pushAccount } from '#libs/messaging';
import { PrintDispatchSettings } from '../config.js';
import { Agent } from './agent.entity.js';
import { signAccount } from './store-account.js';

/** The hub's copy of the agents' accounts, which is always made from the database. */
@Injectable()
export class HubAccounts {
  constructor(
    private readonly database: Database,
    private readonly settings: PrintDispatchSettings,
  ) {}

  async push(agentId: string): Promise<void> {
    const { natsUrl: url, natsSystemCredsFile: systemCredsFile } = this.settings;
    const { accountKey } = await this.database.manager.findOneByOrFail(Agent, { id: agentId });
    await pushAccount(
      { url, systemCredsFile },
      await signAccount(agentId, accountKey, this.settings),
    );
  }
}

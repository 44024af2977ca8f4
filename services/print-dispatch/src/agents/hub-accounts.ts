import { Injectable, type OnModuleInit } from '@nestjs/common';
import { AccountResolver, Database } from '#libs/messaging';
import { InvalidSettings } from '#libs/runtime';
import { PrintDispatchSettings } from '../config.js';
import type { AccountHolder } from './account.rules.js';
import { Agent } from './agent.entity.js';
import { AccountSigner } from './store-account.js';

/** The hub's copy of the agents' accounts, which is always made from the database. */
@Injectable()
export class HubAccounts implements OnModuleInit {
  private readonly signer: AccountSigner;

  constructor(
    private readonly database: Database,
    private readonly settings: PrintDispatchSettings,
  ) {
    this.signer = new AccountSigner(settings.natsOperatorSigningSeed, settings.natsCentreAccount);
  }

  /** A login that the hub refuses stops the start. A hub that is away does not. */
  async onModuleInit(): Promise<void> {
    await this.connect(() => Promise.resolve()).catch((error: unknown) => {
      if (error instanceof InvalidSettings) throw error;
    });
  }

  connect<T>(work: (hub: AccountResolver) => Promise<T>): Promise<T> {
    const { natsUrl: url, natsSystemCredsFile: systemCredsFile } = this.settings;
    return AccountResolver.use({ url, systemCredsFile }, work);
  }

  async isCurrent(hub: AccountResolver, agent: AccountHolder): Promise<boolean> {
    const copies = await hub.lookUp(agent.accountKey);
    return copies.every((copy) => this.signer.isCurrent(agent, copy));
  }

  /** Returns the agent as the hub now has it. */
  async push(hub: AccountResolver, agentId: string): Promise<AccountHolder> {
    const agent = await this.read(agentId);
    await hub.push(await this.signer.sign(agent));
    if (agent.revokedAt) return agent;

    // The hub keeps whatever came last. A revocation is committed before it is pushed, so if this
    // push has overwritten one, a second look finds it.
    const now = await this.read(agentId);
    if (now.revokedAt) await hub.push(await this.signer.sign(now));
    return now;
  }

  private read(id: string): Promise<AccountHolder> {
    return this.database.manager.findOneByOrFail(Agent, { id });
  }
}

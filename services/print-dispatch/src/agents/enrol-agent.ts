import { Controller } from '@nestjs/common';
import {
  type Answer,
  type EnrolAgentRequest,
  type EnrolAgentResponse,
  PrintDispatch,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall, pushAccount } from '#libs/messaging';
import { SecretBox } from '#libs/runtime';
import { PrintDispatchSettings } from '../config.js';
import { isId } from '../text.rules.js';
import { Agent } from './agent.entity.js';
import { createAccountKeys, signAccount, signCredentials } from './store-account.js';

/** The keys are stored before the hub hears of them, so a repeat gives the same account. */
@Controller()
export class EnrolAgent {
  private readonly secrets: SecretBox;

  constructor(
    private readonly database: Database,
    private readonly settings: PrintDispatchSettings,
  ) {
    this.secrets = new SecretBox(settings.secretsKey);
  }

  @OnCall(PrintDispatch.enrolAgent)
  async handle(request: EnrolAgentRequest): Promise<Answer<EnrolAgentResponse>> {
    const { agentId, tenantId, storeId, name } = request;
    if (![agentId, tenantId, storeId].every(isId)) {
      return Refusal.invalid('invalid_id', 'An id is 1 to 64 letters, digits, "-" and "_".');
    }
    if (!/^\P{Cc}{1,100}$/u.test(name)) {
      return Refusal.invalid('invalid_name', "An agent's name is one line of 1 to 100 characters.");
    }

    const agent = await this.findOrCreate(request);
    if (agent.tenantId !== tenantId || agent.storeId !== storeId) {
      return Refusal.conflict('agent_exists', 'An agent with this id belongs to another store.');
    }

    const { natsUrl: url, natsSystemCredsFile: systemCredsFile } = this.settings;
    const accountJwt = await signAccount(agent.id, agent.accountKey, this.settings);
    await pushAccount({ url, systemCredsFile }, accountJwt);
    const credentials = await signCredentials({
      accountSeed: this.secrets.open(agent.sealedAccountSeed, `agent ${agent.id}`),
      userSeed: this.secrets.open(agent.sealedUserSeed, `agent ${agent.id}`),
    });
    return { credentials };
  }

  private async findOrCreate(request: EnrolAgentRequest): Promise<Agent> {
    const { agentId: id, tenantId, storeId, name } = request;
    const { accountKey, accountSeed, userSeed } = createAccountKeys();
    const { manager } = this.database;
    await manager
      .createQueryBuilder()
      .insert()
      .into(Agent)
      .values({
        id,
        tenantId,
        storeId,
        name,
        accountKey,
        sealedAccountSeed: this.secrets.seal(accountSeed, `agent ${id}`),
        sealedUserSeed: this.secrets.seal(userSeed, `agent ${id}`),
      })
      .orIgnore()
      .execute();
    return manager.findOneByOrFail(Agent, { id });
  }
}

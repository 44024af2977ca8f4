import { readFileSync } from 'node:fs';
import { Controller } from '@nestjs/common';
import {
  AGENT_REVOKED,
  type Answer,
  type EnrolAgentRequest,
  type EnrolAgentResponse,
  Enrolment,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall, readClock, type Transaction } from '#libs/messaging';
import { SecretBox, sha256Hex } from '#libs/runtime';
import { PrintDispatchSettings } from '../config.js';
import { Agent } from './agent.entity.js';
import { lockAgent } from './agent.queries.js';
import { judgeEnrolment, NO_SUCH_CODE, normalCode } from './enrolment.rules.js';
import { RestoreAccounts } from './restore-accounts.js';
import { isUserKey, signUser } from './store-account.js';

const HUB_AWAY = Refusal.unavailable(
  'hub_unavailable',
  'The hub did not take the account. Enrol again with the same code, from the same folder.',
);

/** The keys are stored before the hub hears of them, so a repeat gives the same account. */
@Controller()
export class EnrolAgent {
  private readonly secrets: SecretBox;
  private readonly hubCa: string | undefined;

  constructor(
    private readonly database: Database,
    private readonly accounts: RestoreAccounts,
    private readonly settings: PrintDispatchSettings,
  ) {
    this.secrets = new SecretBox(settings.secretsKey);
    this.hubCa = settings.hubCaFile && readFileSync(settings.hubCaFile, 'utf8');
  }

  @OnCall(Enrolment.enrolAgent)
  async handle(request: EnrolAgentRequest): Promise<Answer<EnrolAgentResponse>> {
    const { userKey, tokenSha256 } = request;
    if (!isUserKey(userKey) || !/^[\da-f]{64}$/.test(tokenSha256)) {
      const message = 'Enrolment needs the public key of a NATS user, and a SHA-256 in hex.';
      return Refusal.invalid('invalid_keys', message);
    }

    const agent = await this.database.transaction((tx) => this.spendCode(tx, request));
    if (agent instanceof Refusal) return agent;

    const pushed = await this.accounts.pushNowOrLater(agent.id);
    if (!pushed) return HUB_AWAY;
    if (pushed.revokedAt) return AGENT_REVOKED;

    const accountSeed = this.secrets.open(agent.sealedAccountSeed, `agent ${agent.id}`);
    return {
      agentId: agent.id,
      name: agent.name,
      storeId: agent.storeId,
      userJwt: await signUser(userKey, accountSeed),
      hubUrl: this.settings.hubPublicUrl,
      hubCa: this.hubCa,
    };
  }

  private async spendCode(tx: Transaction, request: EnrolAgentRequest): Promise<Agent | Refusal> {
    const agent = await lockAgent(tx, { codeSha256: sha256Hex(normalCode(request.code)) });
    if (!agent) return NO_SUCH_CODE;

    const enrolledAt = await readClock(tx);
    const verdict = judgeEnrolment(agent, request, enrolledAt);
    if (verdict instanceof Refusal) return verdict;
    if (verdict === 'repeat') return agent;

    const { userKey, tokenSha256 } = request;
    if (await tx.manager.existsBy(Agent, { tokenSha256 })) {
      return Refusal.conflict('keys_in_use', 'Another agent has these keys. Use a new folder.');
    }
    await tx.manager.update(Agent, { id: agent.id }, { enrolledAt, userKey, tokenSha256 });
    return agent;
  }
}

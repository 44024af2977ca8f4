import { Controller } from '@nestjs/common';
import {
  AGENT_REVOKED,
  type Answer,
  Enrolment,
  type IdentifyAgentRequest,
  type IdentifyAgentResponse,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { sha256Hex } from '#libs/runtime';
import { Agent } from './agent.entity.js';

@Controller()
export class IdentifyAgent {
  constructor(private readonly database: Database) {}

  @OnCall(Enrolment.identifyAgent)
  async handle({ token }: IdentifyAgentRequest): Promise<Answer<IdentifyAgentResponse>> {
    const agent = await this.database.manager.findOneBy(Agent, { tokenSha256: sha256Hex(token) });
    if (!agent) return Refusal.unauthenticated('unknown_agent', 'No agent has this token.');
    return agent.revokedAt ? AGENT_REVOKED : { accountKey: agent.accountKey };
  }
}

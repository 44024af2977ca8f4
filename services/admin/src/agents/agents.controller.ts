import { Body, Controller, Get, Header, Param, Post, Put, Query, UseGuards } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { CHOSEN_ID, Enrolment, present, Printers, Refusal, toDate } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Audited } from '../audit/audited.js';
import type { Plan } from '../audit/plan.js';
import { HighRisk } from '../high-risk/high-risk.js';
import { NoQuery } from '../no-query.guard.js';
import { Pager, StorePageQuery } from '../paging.js';
import { found, Reach } from '../reach.js';
import { EMPLOYEES, OWNERS } from '../staff/roles.js';
import type { Caller } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import {
  AgentPage,
  AgentReply,
  AgentRequest,
  InvitationReply,
  RevocationReply,
} from './agents.dto.js';
import { describeAgents } from './describe-agents.js';
import { RevokeAgent } from './revoke-agent.js';

const pager = new Pager('agents', CHOSEN_ID);

@Controller('admin/v1/agents')
export class AgentsController {
  constructor(
    private readonly bus: Bus,
    private readonly reach: Reach,
    private readonly revokeAgent: RevokeAgent,
  ) {}

  @Get()
  @Roles(...EMPLOYEES)
  @ApiOperation({ summary: "List stores' agents with the queues that they report" })
  @ApiOkResponse({ type: AgentPage, description: 'In order of id' })
  list(@CurrentStaff() staff: Caller, @Query() query: StorePageQuery): Promise<AgentPage> {
    return pager.page(query, async (afterId, limit) => {
      const request = { ...(await this.reach.narrow(staff, query.storeId)), afterId, limit };
      const { agents } = unwrap(await this.bus.call(Printers.listAgents, request));
      return describeAgents(this.bus, agents);
    });
  }

  @Get(':id')
  @Roles(...EMPLOYEES)
  @UseGuards(NoQuery)
  @ApiOperation({ summary: 'Read an agent with the queues that it reports' })
  @ApiOkResponse({ type: AgentReply, description: 'The agent as it was last heard' })
  async show(@CurrentStaff() staff: Caller, @Param('id') id: string): Promise<AgentReply> {
    const [reply] = await describeAgents(this.bus, [await this.reach.findAgent(staff, id)]);
    return present(reply);
  }

  @Put(':id')
  @Roles(...OWNERS)
  @Audited('agent.invite')
  @Header('Cache-Control', 'no-store')
  @ApiOperation({
    summary: 'Create an agent, and get its one-time code',
    description:
      'Until the code is used, a repeat gives a new one and voids the old. After that: 409 agent_enrolled.',
  })
  @ApiOkResponse({ type: InvitationReply, description: "The code for the store's computer" })
  async invite(
    @CurrentStaff() staff: Caller,
    @Param('id') agentId: string,
    @Body() { storeId, name }: AgentRequest,
  ): Promise<Plan<InvitationReply>> {
    const { tenantId } = await this.reach.findStore(staff, storeId);
    const known = found(await this.bus.call(Printers.getAgent, { agentId, tenantId }))?.agent;
    return {
      target: { type: 'agent', id: agentId, tenantId },
      perform: async () => {
        const request = { agentId, tenantId, storeId, name };
        const answer = await this.bus.call(Enrolment.inviteAgent, request);
        if (answer instanceof Refusal) return answer;
        const expiresAt = toDate(answer.expiresAt);
        return {
          before: known ? { storeId, name: known.name } : {},
          after: { storeId, name, expiresAt },
          reply: { code: answer.code, expiresAt, gatewayUrl: answer.gatewayUrl },
        };
      },
    };
  }

  @Post(':id/revoke')
  @Roles(...OWNERS)
  @HighRisk('agent.revoke')
  @ApiOperation({
    summary: 'Revoke an agent for good',
    description: 'High-risk. Its link is cut, and the printers that are bound to it stop selling.',
  })
  @ApiOkResponse({ type: RevocationReply, description: 'The agent is revoked' })
  async revoke(
    @CurrentStaff() staff: Caller,
    @Param('id') id: string,
  ): Promise<Plan<RevocationReply>> {
    return this.revokeAgent.plan(await this.reach.findAgent(staff, id));
  }
}

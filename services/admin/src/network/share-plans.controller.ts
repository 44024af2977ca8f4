import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Catalog, CHOSEN_ID, Refusal } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Audited } from '../audit/audited.js';
import { creation, type Plan } from '../audit/plan.js';
import { PageQuery, Pager } from '../paging.js';
import { Reach } from '../reach.js';
import { BOOKKEEPERS, OWNERS } from '../staff/roles.js';
import type { Caller } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { SharePlanPage, SharePlanReply, SharePlanRequest } from './network.dto.js';
import { resellerScopeOf } from './reseller-scope.js';

const pager = new Pager('share-plans', CHOSEN_ID);

@Controller('admin/v1/share-plans')
export class SharePlansController {
  constructor(
    private readonly bus: Bus,
    private readonly reach: Reach,
  ) {}

  @Get()
  @Roles(...BOOKKEEPERS, 'reseller')
  @ApiOperation({
    summary: 'List share plans',
    description: "A reseller sees only its subtree's shares.",
  })
  @ApiOkResponse({ type: SharePlanPage, description: 'In order of id' })
  list(@CurrentStaff() staff: Caller, @Query() query: PageQuery): Promise<SharePlanPage> {
    return pager.page(query, async (afterId, limit) => {
      const request = { ...resellerScopeOf(staff), afterId, limit };
      const { plans } = unwrap(await this.bus.call(Catalog.listSharePlans, request));
      return plans.map(({ id, tenantId, shares }) => ({
        id,
        tenantId,
        shares: shares.map(({ resellerId, bps }) => ({ resellerId, bps })),
      }));
    });
  }

  @Put(':id')
  @Roles(...OWNERS)
  @Audited('share_plan.create')
  @ApiOperation({
    summary: 'Create a share plan',
    description: 'Safe to repeat. If the id exists with other content: 409 share_plan_exists.',
  })
  @ApiOkResponse({ type: SharePlanReply, description: 'The share plan exists as asked' })
  async create(
    @CurrentStaff() staff: Caller,
    @Param('id') id: string,
    @Body() { tenantId, shares }: SharePlanRequest,
  ): Promise<Plan<SharePlanReply>> {
    await this.reach.checkTenant(staff, tenantId);
    const plan = { id, tenantId, shares };
    return {
      target: { type: 'share_plan', id, tenantId },
      perform: async () => {
        const answer = await this.bus.call(Catalog.createSharePlan, plan);
        return answer instanceof Refusal ? answer : { ...creation(plan, answer), reply: plan };
      },
    };
  }
}

import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Catalog, CHOSEN_ID, Refusal } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Audited } from '../audit/audited.js';
import { creation, type Plan } from '../audit/plan.js';
import { Pager } from '../paging.js';
import { Reach } from '../reach.js';
import { BOOKKEEPERS, OWNERS } from '../staff/roles.js';
import type { Caller } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { NameSearchQuery, ResellerPage, ResellerReply, ResellerRequest } from './network.dto.js';
import { resellerScopeOf } from './reseller-scope.js';

const pager = new Pager('resellers', CHOSEN_ID);

@Controller('admin/v1/resellers')
export class ResellersController {
  constructor(
    private readonly bus: Bus,
    private readonly reach: Reach,
  ) {}

  @Get()
  @Roles(...BOOKKEEPERS, 'reseller')
  @ApiOperation({
    summary: 'List resellers',
    description: 'A reseller sees itself, without its parent, and all below it.',
  })
  @ApiOkResponse({ type: ResellerPage, description: 'In order of id' })
  list(@CurrentStaff() staff: Caller, @Query() query: NameSearchQuery): Promise<ResellerPage> {
    return pager.page(query, async (afterId, limit) => {
      const request = { ...resellerScopeOf(staff), afterId, limit, search: query.q };
      const { resellers } = unwrap(await this.bus.call(Catalog.listResellers, request));
      return resellers.map(({ id, tenantId, name, parentId }) => ({
        id,
        tenantId,
        name,
        parentId,
      }));
    });
  }

  @Put(':id')
  @Roles(...OWNERS)
  @Audited('reseller.create')
  @ApiOperation({
    summary: 'Create a reseller',
    description: 'Safe to repeat. If the id exists with other content: 409 reseller_exists.',
  })
  @ApiOkResponse({ type: ResellerReply, description: 'The reseller exists as asked' })
  async create(
    @CurrentStaff() staff: Caller,
    @Param('id') id: string,
    @Body() { tenantId, name, parentId }: ResellerRequest,
  ): Promise<Plan<ResellerReply>> {
    await this.reach.checkTenant(staff, tenantId);
    const reseller = { id, tenantId, name, parentId };
    return {
      target: { type: 'reseller', id, tenantId },
      perform: async () => {
        const answer = await this.bus.call(Catalog.createReseller, reseller);
        return answer instanceof Refusal
          ? answer
          : { ...creation(reseller, answer), reply: reseller };
      },
    };
  }
}

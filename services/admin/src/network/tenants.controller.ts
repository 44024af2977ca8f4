import { Body, Controller, Get, Param, Put, Query, UseGuards } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Catalog, CHOSEN_ID, Refusal } from '#libs/contracts';
import { Problem, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Audited } from '../audit/audited.js';
import { creation, type Plan } from '../audit/plan.js';
import { NoQuery } from '../no-query.guard.js';
import { Pager } from '../paging.js';
import { found } from '../reach.js';
import { EVERYONE } from '../staff/roles.js';
import type { Caller } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { NameSearchQuery, TenantPage, TenantReply, TenantRequest } from './network.dto.js';

const pager = new Pager('tenants', CHOSEN_ID);

@Controller('admin/v1/tenants')
export class TenantsController {
  constructor(private readonly bus: Bus) {}

  @Get()
  @Roles(...EVERYONE)
  @ApiOperation({ summary: 'List tenants', description: "A tenant's staff see only their own." })
  @ApiOkResponse({ type: TenantPage, description: 'In order of id' })
  list(@CurrentStaff() staff: Caller, @Query() query: NameSearchQuery): Promise<TenantPage> {
    return pager.page(query, async (afterId, limit) => {
      const request = { tenantId: staff.tenantId ?? undefined, afterId, limit, search: query.q };
      const { tenants } = unwrap(await this.bus.call(Catalog.listTenants, request));
      return tenants.map(({ id, name }) => ({ id, name }));
    });
  }

  @Get(':id')
  @Roles(...EVERYONE)
  @UseGuards(NoQuery)
  @ApiOperation({ summary: "Read a tenant's name" })
  @ApiOkResponse({ type: TenantReply, description: 'The tenant as it is now' })
  async show(@CurrentStaff() staff: Caller, @Param('id') id: string): Promise<TenantReply> {
    // Not `Reach`, for which a clerk reaches nothing that is the whole tenant's.
    const tenant = found(await this.bus.call(Catalog.getTenant, { tenantId: id }));
    if (tenant && (staff.tenantId ?? id) === id) return { id, name: tenant.name };
    throw new Problem(404, 'tenant_not_found', 'There is no tenant with this id.');
  }

  @Put(':id')
  @Roles('platform_admin')
  @Audited('tenant.create')
  @ApiOperation({
    summary: 'Create a tenant',
    description: 'Safe to repeat. If the id exists with other content: 409 tenant_exists.',
  })
  @ApiOkResponse({ type: TenantReply, description: 'The tenant exists as asked' })
  create(@Param('id') id: string, @Body() { name }: TenantRequest): Promise<Plan<TenantReply>> {
    const tenant = { id, name };
    return Promise.resolve({
      target: { type: 'tenant', id, tenantId: id },
      perform: async () => {
        const answer = await this.bus.call(Catalog.createTenant, tenant);
        return answer instanceof Refusal ? answer : { ...creation(tenant, answer), reply: tenant };
      },
    });
  }
}

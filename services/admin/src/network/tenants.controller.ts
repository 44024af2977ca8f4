import { Body, Controller, Param, Put } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Catalog, Refusal } from '#libs/contracts';
import { Bus } from '#libs/messaging';
import { Audited } from '../audit/audited.js';
import { creation, type Plan } from '../audit/plan.js';
import { Roles } from '../staff/staff.guard.js';
import { TenantReply, TenantRequest } from './network.dto.js';

@Controller('admin/v1/tenants')
export class TenantsController {
  constructor(private readonly bus: Bus) {}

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

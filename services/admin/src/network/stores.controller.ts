import { Body, Controller, Param, Put } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Catalog, Refusal } from '#libs/contracts';
import { Bus } from '#libs/messaging';
import { Audited } from '../audit/audited.js';
import { creation, type Plan } from '../audit/plan.js';
import { Reach } from '../reach.js';
import type { StaffMember } from '../staff/staff.entities.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { StoreReply, StoreRequest } from './network.dto.js';

@Controller('admin/v1/stores')
export class StoresController {
  constructor(
    private readonly bus: Bus,
    private readonly reach: Reach,
  ) {}

  @Put(':id')
  @Roles('platform_admin', 'tenant_owner')
  @Audited('store.create')
  @ApiOperation({
    summary: 'Create a store whose takings all go to the operator',
    description: 'Safe to repeat. If the id exists with other content: 409 store_exists.',
  })
  @ApiOkResponse({ type: StoreReply, description: 'The store exists as asked' })
  async create(
    @CurrentStaff() staff: StaffMember,
    @Param('id') id: string,
    @Body() { tenantId, name }: StoreRequest,
  ): Promise<Plan<StoreReply>> {
    await this.reach.checkTenant(staff, tenantId);
    const store = { id, tenantId, name };
    return {
      target: { type: 'store', id, tenantId },
      perform: async () => {
        const answer = await this.bus.call(Catalog.createStore, store);
        return answer instanceof Refusal ? answer : { ...creation(store, answer), reply: store };
      },
    };
  }
}

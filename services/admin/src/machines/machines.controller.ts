import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { Catalog, type Machine, present, Refusal } from '#libs/contracts';
import { Problem, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { HighRisk, type Plan } from '../high-risk/high-risk.js';
import { PageQuery, Pager } from '../paging.js';
import type { StaffMember } from '../staff/staff.entities.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { reaches, scopeOf } from '../staff/staff.rules.js';
import { MachinePage, MachineReply, StickerReply } from './machines.dto.js';

const pager = new Pager('machines', /^[\w-]{1,64}$/);

@Controller('admin/v1/machines')
export class MachinesController {
  constructor(private readonly bus: Bus) {}

  @Get()
  @Roles('platform_admin', 'tenant_owner')
  @ApiOperation({ summary: 'List machines with their sticker codes' })
  @ApiOkResponse({ type: MachinePage, description: 'In order of id' })
  list(@CurrentStaff() staff: StaffMember, @Query() query: PageQuery): Promise<MachinePage> {
    return pager.page(query, async (afterId, limit) => {
      const request = { ...scopeOf(staff), afterId, limit };
      const { machines } = unwrap(await this.bus.call(Catalog.listMachines, request));
      return machines.map((machine) => new MachineReply(machine));
    });
  }

  @Post(':id/rotate-sticker')
  @Roles('platform_admin', 'tenant_owner')
  @HighRisk('machine.rotate_sticker')
  @ApiOperation({
    summary: 'Give a machine a new sticker code',
    description: 'High-risk. The old code stops working at once.',
  })
  @ApiOkResponse({ type: StickerReply, description: 'The sticker was rotated' })
  async rotateSticker(
    @CurrentStaff() staff: StaffMember,
    @Param('id') machineId: string,
  ): Promise<Plan<StickerReply>> {
    const { tenantId } = await this.find(staff, machineId);
    return {
      target: { type: 'machine', id: machineId, tenantId },
      perform: async () => {
        const rotated = await this.bus.call(Catalog.rotateSticker, { machineId, tenantId });
        if (rotated instanceof Refusal) return rotated;
        const after = { code: rotated.newCode };
        return { before: { code: rotated.oldCode }, after, reply: after };
      },
    };
  }

  /** Another tenant's machine cannot be told from one that does not exist. */
  private async find(staff: StaffMember, machineId: string): Promise<Machine> {
    const answer = await this.bus.call(Catalog.getMachine, { machineId });
    const exists = !(answer instanceof Refusal && answer.kind === 'not_found');
    const machine = exists ? present(unwrap(answer).machine) : undefined;
    if (machine && reaches(staff, machine)) return machine;
    throw new Problem(404, 'machine_not_found', 'There is no machine with this id.');
  }
}

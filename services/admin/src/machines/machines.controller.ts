import { Body, Controller, Get, Param, Post, Put, Query } from '@nestjs/common';
import { ApiBody, ApiExtraModels, ApiOkResponse, ApiOperation, refs } from '@nestjs/swagger';
import { Catalog, CHOSEN_ID, MachineKind, memberOf, Refusal } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { Audited } from '../audit/audited.js';
import type { Plan } from '../audit/plan.js';
import { HighRisk } from '../high-risk/high-risk.js';
import { Pager } from '../paging.js';
import { Reach } from '../reach.js';
import { EVERYONE, OWNERS } from '../staff/roles.js';
import type { Caller } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { InstallArcade } from './install-arcade.js';
import { InstallPrinter } from './install-printer.js';
import { MachineRequestPipe } from './machine-request.pipe.js';
import {
  ArcadeRequest,
  InstalledArcade,
  InstalledPrinter,
  MachinePage,
  MachineQuery,
  MachineReply,
  type MachineRequest,
  PrinterRequest,
  StickerReply,
} from './machines.dto.js';

const pager = new Pager('machines', CHOSEN_ID);

@Controller('admin/v1/machines')
export class MachinesController {
  constructor(
    private readonly bus: Bus,
    private readonly reach: Reach,
    private readonly installArcade: InstallArcade,
    private readonly installPrinter: InstallPrinter,
  ) {}

  @Get()
  @Roles(...EVERYONE)
  @ApiOperation({ summary: 'List machines with their sticker codes' })
  @ApiOkResponse({ type: MachinePage, description: 'In order of id' })
  async list(@CurrentStaff() staff: Caller, @Query() query: MachineQuery): Promise<MachinePage> {
    const scope = await this.reach.narrow(staff, query.storeId);
    const kind = query.kind && memberOf(MachineKind, query.kind);
    return pager.page(query, async (afterId, limit) => {
      const request = { ...scope, kind, search: query.q, afterId, limit };
      const { machines } = unwrap(await this.bus.call(Catalog.listMachines, request));
      return machines.map((machine) => new MachineReply(machine));
    });
  }

  @Put(':id')
  @Roles(...OWNERS)
  @Audited('machine.create')
  @ApiOperation({
    summary: 'Install an arcade machine with its board, or a printer on a queue',
    description:
      'Safe to repeat, and a repeat undoes no later change. If the id was created with other content: 409 machine_exists.',
  })
  @ApiExtraModels(ArcadeRequest, PrinterRequest, InstalledArcade, InstalledPrinter)
  @ApiBody({ schema: { oneOf: refs(ArcadeRequest, PrinterRequest) } })
  @ApiOkResponse({
    schema: { oneOf: refs(InstalledArcade, InstalledPrinter) },
    description: "The sticker's code, with the board's login or the printer's binding",
  })
  async create(
    @CurrentStaff() staff: Caller,
    @Param('id') id: string,
    @Body(MachineRequestPipe) request: MachineRequest,
  ): Promise<Plan<InstalledArcade | InstalledPrinter>> {
    const { tenantId } = await this.reach.findStore(staff, request.storeId);
    return request.kind === 'printer'
      ? this.installPrinter.plan(id, tenantId, request)
      : this.installArcade.plan(id, tenantId, request);
  }

  @Post(':id/rotate-sticker')
  @Roles(...OWNERS)
  @HighRisk('machine.rotate_sticker')
  @ApiOperation({
    summary: 'Give a machine a new sticker code',
    description: 'High-risk. The old code stops working at once.',
  })
  @ApiOkResponse({ type: StickerReply, description: 'The sticker was rotated' })
  async rotateSticker(
    @CurrentStaff() staff: Caller,
    @Param('id') machineId: string,
  ): Promise<Plan<StickerReply>> {
    const { tenantId } = await this.reach.findMachine(staff, machineId);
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
}

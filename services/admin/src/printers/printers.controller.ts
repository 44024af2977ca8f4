import { Controller, Get, Param, Query, UseGuards } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { CHOSEN_ID, present, Printers } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { NoQuery } from '../no-query.guard.js';
import { Pager } from '../paging.js';
import { Reach } from '../reach.js';
import { EMPLOYEES } from '../staff/roles.js';
import type { Caller } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { describePrinters } from './describe-printers.js';
import { PrinterPage, PrinterReply, PrintersQuery } from './printers.dto.js';

const pager = new Pager('printers', CHOSEN_ID);

@Controller('admin/v1/printers')
export class PrintersController {
  constructor(
    private readonly bus: Bus,
    private readonly reach: Reach,
  ) {}

  @Get()
  @Roles(...EMPLOYEES)
  @ApiOperation({ summary: 'List printers with their bindings and state' })
  @ApiOkResponse({ type: PrinterPage, description: 'In order of id' })
  async list(@CurrentStaff() staff: Caller, @Query() query: PrintersQuery): Promise<PrinterPage> {
    const { items, nextCursor } = await pager.page(query, async (afterId, limit) => {
      const scope = await this.reach.narrow(staff, query.storeId);
      const request = { ...scope, agentId: query.agentId, afterId, limit };
      return unwrap(await this.bus.call(Printers.listPrinters, request)).printers;
    });
    return { items: await describePrinters(this.bus, items), nextCursor };
  }

  @Get(':id')
  @Roles(...EMPLOYEES)
  @UseGuards(NoQuery)
  @ApiOperation({ summary: 'Read a printer with its binding and state' })
  @ApiOkResponse({ type: PrinterReply, description: 'The printer as it is now' })
  async show(@CurrentStaff() staff: Caller, @Param('id') id: string): Promise<PrinterReply> {
    const { deviceId: printerId, tenantId } = await this.reach.findPrinter(staff, id);
    const { printer } = unwrap(await this.bus.call(Printers.getPrinter, { printerId, tenantId }));
    const [reply] = await describePrinters(this.bus, [present(printer)]);
    return present(reply);
  }
}

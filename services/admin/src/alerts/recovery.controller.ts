import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { present, startOfDay } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Database } from '#libs/messaging';
import { SalesOverviewQuery } from '../overview/overview.dto.js';
import { checkPeriod, endOfDay } from '../period.rules.js';
import { EVERYONE } from '../staff/roles.js';
import type { Caller } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { alertScopeOf } from './alert.queries.js';
import { FAULT_KINDS } from './kinds.rules.js';
import { RecoveryReply } from './recovery.dto.js';
import { measureRecovery } from './recovery.queries.js';

@Controller('admin/v1/overview')
export class RecoveryController {
  constructor(private readonly database: Database) {}

  @Get('recovery')
  @Roles(...EVERYONE)
  @ApiOperation({ summary: 'Measure the time to recover from a device fault' })
  @ApiOkResponse({ type: RecoveryReply, description: 'Of the faults that began in the period' })
  async recovery(
    @CurrentStaff() staff: Caller,
    @Query() query: SalesOverviewQuery,
  ): Promise<RecoveryReply> {
    unwrap(checkPeriod(query));
    const scope = { ...alertScopeOf(staff, query), kinds: FAULT_KINDS };
    const span = { start: startOfDay(query.from), end: endOfDay(query.until) };
    const rows = await measureRecovery(this.database, scope, span);
    const { recovered, stillOpen, medianSeconds, p90Seconds } = present(rows.at(-1));
    return {
      total: { recovered, stillOpen, medianSeconds, p90Seconds },
      kinds: rows.flatMap(({ kind, ...times }) => (kind === null ? [] : [{ kind, ...times }])),
    };
  }
}

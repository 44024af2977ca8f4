import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { OrderReports } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { EVERYONE } from '../staff/roles.js';
import { type Caller, orderScopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { SalesOverviewQuery, SalesOverviewReply } from './overview.dto.js';
import { checkPeriod, countDays } from '../period.rules.js';
import { daysOf, figuresOf } from './sales.rules.js';

@Controller('admin/v1/overview')
export class SalesOverviewController {
  constructor(private readonly bus: Bus) {}

  @Get('sales')
  @Roles(...EVERYONE)
  @ApiOperation({ summary: 'Sum orders, revenue, refunds and the three rates' })
  @ApiOkResponse({ type: SalesOverviewReply, description: 'By the day on which orders were paid' })
  async sales(
    @CurrentStaff() staff: Caller,
    @Query() query: SalesOverviewQuery,
  ): Promise<SalesOverviewReply> {
    unwrap(checkPeriod(query));
    const { from, until, storeId } = query;
    const period = { firstDay: from, days: countDays(from, until) };
    const scope = { ...orderScopeOf(staff), storeId };
    const { sums } = unwrap(await this.bus.call(OrderReports.sumDays, { scope, period }));
    return { total: figuresOf(sums), days: daysOf(sums, from, period.days) };
  }
}

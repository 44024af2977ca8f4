import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, PickType } from '@nestjs/swagger';
import { BoardFleet, startOfDay, toTimestamp } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { SalesOverviewQuery } from '../overview/overview.dto.js';
import { checkPeriod, endOfDay } from '../period.rules.js';
import { BOOKKEEPERS } from '../staff/roles.js';
import { type Caller, scopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { BoardModelReply, BoardModelsReply } from './board-models.dto.js';

class BoardModelsQuery extends PickType(SalesOverviewQuery, ['from', 'until']) {}

@Controller('admin/v1/overview/board-models')
export class BoardModelsController {
  constructor(private readonly bus: Bus) {}

  @Get()
  @Roles(...BOOKKEEPERS)
  @ApiOperation({ summary: 'Count failed and unanswered commands by board model and firmware' })
  @ApiOkResponse({ type: BoardModelsReply, description: 'As the commands stand now' })
  async count(
    @CurrentStaff() staff: Caller,
    @Query() { from, until }: BoardModelsQuery,
  ): Promise<BoardModelsReply> {
    unwrap(checkPeriod({ from, until }));
    const request = {
      ...scopeOf(staff),
      from: toTimestamp(startOfDay(from)),
      before: toTimestamp(endOfDay(until)),
    };
    const { models } = unwrap(await this.bus.call(BoardFleet.countByModel, request));
    return { items: models.map((model) => new BoardModelReply(model)) };
  }
}

import { Body, Controller, Get, HttpCode, Param, Post, Query, UseGuards } from '@nestjs/common';
import { ApiBody, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { LessThan } from 'typeorm';
import { unwrap } from '#libs/http';
import { Database } from '#libs/messaging';
import { NoQuery } from '../no-query.guard.js';
import { SERIAL_ID } from '../id.rules.js';
import { Pager } from '../paging.js';
import { Reach } from '../reach.js';
import { EMPLOYEES, OPERATORS } from '../staff/roles.js';
import type { Caller } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { acknowledgeAlert, acknowledgeGroup } from './acknowledge-alert.js';
import { Alert } from './alert.entity.js';
import { alertScopeOf, countGroups, pageOfGroups, within } from './alert.queries.js';
import {
  Acknowledgement,
  AlertGroupPage,
  AlertGroupQuery,
  AlertPage,
  AlertQuery,
  AlertReply,
  GroupAcknowledged,
} from './alerts.dto.js';

const pager = new Pager('alerts', SERIAL_ID);
const groupPager = new Pager('alert-groups', SERIAL_ID);

@Controller('admin/v1/alerts')
export class AlertsController {
  constructor(
    private readonly database: Database,
    private readonly reach: Reach,
  ) {}

  @Get()
  @Roles(...EMPLOYEES)
  @ApiOperation({
    summary: 'List alerts',
    description: "A clerk sees those about their stores' devices and orders.",
  })
  @ApiOkResponse({ type: AlertPage, description: 'The most recently opened first' })
  async list(@CurrentStaff() staff: Caller, @Query() query: AlertQuery): Promise<AlertPage> {
    const { state, storeId } = query;
    if (storeId !== undefined) await this.reach.findStore(staff, storeId);
    const filter = { ...within(alertScopeOf(staff, query)), ...(state && { state }) };
    return pager.page(query, (lastId, take) =>
      this.database.manager.find(Alert, {
        where: lastId === undefined ? filter : { ...filter, id: LessThan(lastId) },
        order: { id: 'DESC' },
        take,
      }),
    );
  }

  @Get('groups')
  @Roles(...EMPLOYEES)
  @ApiOperation({ summary: 'Count alerts by kind and store' })
  @ApiOkResponse({ type: AlertGroupPage, description: 'The group with the newest alert first' })
  async groups(
    @CurrentStaff() staff: Caller,
    @Query() query: AlertGroupQuery,
  ): Promise<AlertGroupPage> {
    const { state = 'open', storeId } = query;
    if (storeId !== undefined) await this.reach.findStore(staff, storeId);
    const scope = alertScopeOf(staff, query);
    const page = await groupPager.pageBy('lastId', query, (beforeId, count) =>
      pageOfGroups(this.database, scope, { state, beforeId, count }),
    );
    const totals = await countGroups(this.database, scope, state);
    return { items: page.items, nextCursor: page.nextCursor, ...totals };
  }

  @Post(':id/acknowledge')
  @Roles(...OPERATORS)
  @UseGuards(NoQuery)
  @HttpCode(200)
  @ApiOperation({
    summary: 'Acknowledge an alert',
    description: 'A repeat changes nothing. If the matter is raised again, a new alert opens.',
  })
  @ApiBody({ type: Acknowledgement, required: false })
  @ApiOkResponse({ type: AlertReply, description: 'The acknowledged alert' })
  async acknowledge(
    @CurrentStaff() staff: Caller,
    @Param('id') id: string,
    @Body() { reason }: Acknowledgement,
  ): Promise<AlertReply> {
    return unwrap(
      await this.database.transaction((tx) => acknowledgeAlert(tx, { staff, id, reason })),
    );
  }

  @Post(':id/acknowledge-group')
  @Roles(...OPERATORS)
  @UseGuards(NoQuery)
  @HttpCode(200)
  @ApiOperation({
    summary: 'Acknowledge an alert and the earlier ones of its kind and store',
    description: "Give a group's lastId. Alerts that have opened since stay open.",
  })
  @ApiBody({ type: Acknowledgement, required: false })
  @ApiOkResponse({ type: GroupAcknowledged, description: 'How many were open' })
  async acknowledgeGroup(
    @CurrentStaff() staff: Caller,
    @Param('id') id: string,
    @Body() { reason }: Acknowledgement,
  ): Promise<GroupAcknowledged> {
    return unwrap(
      await this.database.transaction((tx) => acknowledgeGroup(tx, { staff, id, reason })),
    );
  }
}

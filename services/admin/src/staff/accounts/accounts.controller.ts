import { Body, Controller, Get, Param, Put, Query, UseGuards } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { CHOSEN_ID } from '#libs/contracts';
import { Database } from '#libs/messaging';
import { Audited } from '../../audit/audited.js';
import type { Plan } from '../../audit/plan.js';
import { NoQuery } from '../../no-query.guard.js';
import { Pager } from '../../paging.js';
import { OWNERS } from '../roles.js';
import { type Caller, scopeOf } from '../scope.rules.js';
import { listSessions } from '../sessions/find-sessions.js';
import type { Bearer } from '../sessions/session.queries.js';
import { SessionPage, SessionQuery } from '../sessions/sessions.dto.js';
import { StaffMember } from '../staff.entities.js';
import { CurrentBearer, CurrentStaff, Roles } from '../staff.guard.js';
import { pageOfAccounts } from './account.queries.js';
import { StaffAccount, StaffNameRequest, StaffPage, StaffQuery } from './accounts.dto.js';
import { Accounts, targetOf } from './accounts.js';

const pager = new Pager('staff', CHOSEN_ID);

@Controller('admin/v1/staff')
export class AccountsController {
  constructor(
    private readonly database: Database,
    private readonly accounts: Accounts,
  ) {}

  @Get()
  @Roles(...OWNERS)
  @ApiOperation({ summary: 'List staff accounts' })
  @ApiOkResponse({ type: StaffPage, description: 'Oldest first' })
  list(@CurrentStaff() staff: Caller, @Query() query: StaffQuery): Promise<StaffPage> {
    const { q, role } = query;
    return pager.page(query, (afterId, count) =>
      pageOfAccounts(this.database, { ...scopeOf(staff), q, role, afterId, count }),
    );
  }

  @Get(':id')
  @Roles(...OWNERS)
  @UseGuards(NoQuery)
  @ApiOperation({ summary: 'Read a staff account' })
  @ApiOkResponse({ type: StaffAccount })
  get(@CurrentStaff() staff: Caller, @Param('id') id: string): Promise<StaffAccount> {
    return this.accounts.find(staff, id);
  }

  @Get(':id/sessions')
  @Roles(...OWNERS)
  @ApiOperation({ summary: "List an account's logins and API tokens" })
  @ApiOkResponse({ type: SessionPage, description: 'Newest first' })
  async sessions(
    @CurrentStaff() staff: Caller,
    @CurrentBearer() { sessionId: currentId }: Bearer,
    @Param('id') staffId: string,
    @Query() query: SessionQuery,
  ): Promise<SessionPage> {
    await this.accounts.find(staff, staffId);
    return listSessions(this.database, { staffId, currentId }, query);
  }

  @Put(':id/name')
  @Roles(...OWNERS)
  @Audited('staff.rename')
  @ApiOperation({ summary: 'Rename a staff account' })
  @ApiOkResponse({ type: StaffAccount })
  async rename(
    @CurrentStaff() staff: Caller,
    @Param('id') id: string,
    @Body() { name }: StaffNameRequest,
  ): Promise<Plan<StaffAccount>> {
    return {
      target: targetOf(await this.accounts.find(staff, id)),
      perform: () =>
        this.accounts.change(staff, id, (tx) => tx.manager.update(StaffMember, id, { name })),
    };
  }
}

import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { unwrap } from '#libs/http';
import { Database } from '#libs/messaging';
import { SERIAL_ID } from '../id.rules.js';
import { Pager } from '../paging.js';
import { checkBounds } from '../period.rules.js';
import { BOOKKEEPERS } from '../staff/roles.js';
import { type Caller, scopeOf } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { AuditFilter, AuditPage } from './audit.dto.js';
import { pageOfEntries } from './audit.queries.js';

const pager = new Pager('audit', SERIAL_ID);

@Controller('admin/v1/audit')
export class AuditController {
  constructor(private readonly database: Database) {}

  @Get()
  @Roles(...BOOKKEEPERS)
  @ApiOperation({ summary: 'Read the audit log' })
  @ApiOkResponse({ type: AuditPage, description: 'Newest first' })
  list(@CurrentStaff() staff: Caller, @Query() query: AuditFilter): Promise<AuditPage> {
    unwrap(checkBounds(query));
    return pager.page(query, (beforeId, count) =>
      pageOfEntries(this.database, query, { ...scopeOf(staff), beforeId, count }),
    );
  }
}

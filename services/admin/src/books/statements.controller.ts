import {
  applyDecorators,
  Controller,
  Get,
  Param,
  Query,
  type StreamableFile,
  type Type,
} from '@nestjs/common';
import { ApiExtraModels, ApiOkResponse, ApiOperation, getSchemaPath } from '@nestjs/swagger';
import {
  Books,
  CHOSEN_ID,
  EarningGroup,
  memberOf,
  present,
  type ViewMonthResponse,
} from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { SERIAL_ID } from '../id.rules.js';
import { Pager } from '../paging.js';
import { Reach } from '../reach.js';
import { BOOKKEEPERS } from '../staff/roles.js';
import type { Caller } from '../staff/scope.rules.js';
import { CurrentStaff, Roles } from '../staff/staff.guard.js';
import { BookReader, PATIENTLY, type Subject } from './book-reader.js';
import { Exporter, MEDIA_TYPES } from './export/exporter.js';
import { monthLayout, resellerLayout, storeLayout } from './export/layouts.js';
import { MonthReport } from './months.dto.js';
import {
  EarningsPage,
  EarningsQuery,
  FormatQuery,
  LinePage,
  LineReply,
  LinesQuery,
  ResellerStatement,
  StoreStatement,
} from './statements.dto.js';
import { SalesSumReply } from './sums.dto.js';

const linePager = new Pager('lines', SERIAL_ID);
const earningPager = new Pager('earnings', CHOSEN_ID);

function JsonOrFile(type: Type): MethodDecorator {
  const file = { schema: { type: 'string', format: 'binary' } };
  return applyDecorators(
    ApiExtraModels(type),
    ApiOkResponse({
      description: 'Provisional while the month is open',
      content: {
        'application/json': { schema: { $ref: getSchemaPath(type) } },
        [MEDIA_TYPES.xlsx]: file,
        [MEDIA_TYPES.csv]: file,
      },
    }),
  );
}

@Controller('admin/v1/tenants/:id')
export class StatementsController {
  constructor(
    private readonly bus: Bus,
    private readonly reach: Reach,
    private readonly reader: BookReader,
    private readonly exporter: Exporter,
  ) {}

  @Get('months/:month')
  @Roles(...BOOKKEEPERS)
  @ApiOperation({ summary: "Read or export a month's accounts, resellers and stores" })
  @JsonOrFile(MonthReport)
  async month(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Param('month') month: string,
    @Query() { format, lines }: FormatQuery,
  ): Promise<MonthReport | StreamableFile> {
    const viewed = await this.view(staff, tenantId, month);
    const report = await this.reader.report(viewed);
    if (format === 'json') return report;
    return this.exporter.send(present(viewed.view), monthLayout(tenantId, report), format, lines);
  }

  @Get('months/:month/lines')
  @Roles(...BOOKKEEPERS)
  @ApiOperation({ summary: 'List every entry of a month' })
  @ApiOkResponse({ type: LinePage, description: 'In the order of booking' })
  async journal(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Param('month') month: string,
    @Query() query: LinesQuery,
  ): Promise<LinePage> {
    return this.lines(await this.view(staff, tenantId, month), {}, query, 'debit');
  }

  @Get('resellers/:resellerId/statements/:month')
  @Roles(...BOOKKEEPERS, 'reseller')
  @ApiOperation({ summary: "Read or export a reseller's statement" })
  @JsonOrFile(ResellerStatement)
  async reseller(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Param('resellerId') resellerId: string,
    @Param('month') month: string,
    @Query() { format, lines }: FormatQuery,
  ): Promise<ResellerStatement | StreamableFile> {
    const viewed = await this.view(staff, tenantId, month, resellerId);
    const statement = await this.reader.resellerStatement(viewed, resellerId);
    if (format === 'json') return statement;
    return this.exporter.send(present(viewed.view), resellerLayout(statement), format, lines);
  }

  @Get('resellers/:resellerId/statements/:month/lines')
  @Roles(...BOOKKEEPERS, 'reseller')
  @ApiOperation({ summary: "List the lines of a reseller's statement" })
  @ApiOkResponse({ type: LinePage, description: 'They add up to closing - opening' })
  async resellerLines(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Param('resellerId') resellerId: string,
    @Param('month') month: string,
    @Query() query: LinesQuery,
  ): Promise<LinePage> {
    const viewed = await this.view(staff, tenantId, month, resellerId);
    return this.lines(viewed, { resellerId }, query, 'credit');
  }

  @Get('stores/:storeId/statements/:month')
  @Roles(...BOOKKEEPERS)
  @ApiOperation({ summary: "Read or export a store's statement" })
  @JsonOrFile(StoreStatement)
  async store(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Param('storeId') storeId: string,
    @Param('month') month: string,
    @Query() { format, lines }: FormatQuery,
  ): Promise<StoreStatement | StreamableFile> {
    const viewed = await this.view(staff, tenantId, month);
    const statement = await this.reader.storeStatement(viewed, storeId);
    if (format === 'json') return statement;
    return this.exporter.send(present(viewed.view), storeLayout(statement), format, lines);
  }

  @Get('stores/:storeId/statements/:month/lines')
  @Roles(...BOOKKEEPERS)
  @ApiOperation({ summary: "List the lines of a store's statement" })
  @ApiOkResponse({ type: LinePage, description: 'One for each beneficiary of each sale' })
  async storeLines(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Param('storeId') storeId: string,
    @Param('month') month: string,
    @Query() query: LinesQuery,
  ): Promise<LinePage> {
    return this.lines(await this.view(staff, tenantId, month), { storeId }, query, 'credit');
  }

  @Get('earnings')
  @Roles(...BOOKKEEPERS)
  @ApiOperation({
    summary: 'Sum earnings by day, store or beneficiary',
    description: 'For display. A late sale counts on its own day, not in its booking month.',
  })
  @ApiOkResponse({ type: EarningsPage, description: 'By id' })
  async earnings(
    @CurrentStaff() staff: Caller,
    @Param('id') tenantId: string,
    @Query() query: EarningsQuery,
  ): Promise<EarningsPage> {
    await this.reach.checkTenant(staff, tenantId);
    const { from, to, storeId, beneficiary } = query;
    const by = memberOf(EarningGroup, query.by);
    return earningPager.page(query, async (after, limit) => {
      const request = { tenantId, from, to, by, storeId, beneficiary, after, limit };
      const { sums } = unwrap(await this.bus.call(Books.sumEarnings, request, PATIENTLY));
      return sums.map((sum) => new SalesSumReply(sum));
    });
  }

  private async view(
    staff: Caller,
    tenantId: string,
    month: string,
    resellerId?: string,
  ): Promise<ViewMonthResponse> {
    await this.reach.checkReseller(staff, tenantId, resellerId);
    return this.reader.view(tenantId, month);
  }

  private lines(
    viewed: ViewMonthResponse,
    subject: Subject,
    query: LinesQuery,
    positive: 'debit' | 'credit',
  ): Promise<LinePage> {
    const view = present(viewed.view);
    view.asOf = query.asOf ?? view.asOf;
    return linePager.page(query, async (after, limit) => {
      const lines = await this.reader.lines(view, subject, after, limit);
      return lines.map((line) => new LineReply(line, positive));
    });
  }
}

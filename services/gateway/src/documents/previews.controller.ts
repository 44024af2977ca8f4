import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiBearerAuth, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  Documents,
  type Fields,
  memberOf,
  type PreviewRequest,
  PreviewSize,
} from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { CurrentCustomer } from '../sessions/customer.guard.js';
import type { Identity } from '../sessions/session-tokens.js';
import { PreviewQuery, PreviewsReply } from './previews.dto.js';

/** The pictures are drawn when they are first asked for. */
const DRAW = { timeoutMs: 35_000 };

@Controller('v1')
@ApiTags('Documents')
@ApiBearerAuth()
export class PreviewsController {
  constructor(private readonly bus: Bus) {}

  @Get('documents/:id/previews')
  @ApiOperation({ summary: "See a document's pages" })
  @ApiOkResponse({ type: PreviewsReply })
  ofDocument(
    @CurrentCustomer() customer: Identity,
    @Param('id') id: string,
    @Query() query: PreviewQuery,
  ): Promise<PreviewsReply> {
    return this.preview(customer, { case: 'documentId', value: id }, query);
  }

  @Get('print-files/:id/previews')
  @ApiOperation({ summary: 'See a quoted print as it will come out' })
  @ApiOkResponse({ type: PreviewsReply })
  ofPrintFile(
    @CurrentCustomer() customer: Identity,
    @Param('id') id: string,
    @Query() query: PreviewQuery,
  ): Promise<PreviewsReply> {
    return this.preview(customer, { case: 'fileId', value: id }, query);
  }

  private async preview(
    customer: Identity,
    subject: Fields<PreviewRequest>['subject'],
    { from, count, size }: PreviewQuery,
  ): Promise<PreviewsReply> {
    const request = {
      customer,
      subject,
      firstPage: from,
      count,
      size: memberOf(PreviewSize, size),
    };
    const { pages, previews } = unwrap(await this.bus.call(Documents.preview, request, DRAW));
    return { pages, previews: previews.map(({ page, url }) => ({ page, url })) };
  }
}

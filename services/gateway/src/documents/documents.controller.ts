import { Body, Controller, Get, HttpCode, Param, Post, Res } from '@nestjs/common';
import {
  ApiBearerAuth,
  ApiCreatedResponse,
  ApiOkResponse,
  ApiOperation,
  ApiQuery,
} from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { DocumentChanged, Documents, present } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { ApiEmptyBody, checkEmpty } from '../empty-body.js';
import { CurrentCustomer } from '../sessions/customer.guard.js';
import type { Identity } from '../sessions/session-tokens.js';
import { CustomerPolls } from '../waiting/customer-polls.js';
import { LenientQuery } from '../waiting/wait-query.js';
import { DocumentQuery, DocumentReply, NewDocument, UploadReply } from './documents.dto.js';
import { STORE_CALL } from './store-call.js';

@Controller('v1/documents')
@ApiBearerAuth()
export class DocumentsController {
  constructor(
    private readonly bus: Bus,
    private readonly polls: CustomerPolls,
  ) {}

  @Post()
  @ApiOperation({ summary: 'Get a signed URL to upload a file to' })
  @ApiCreatedResponse({ type: UploadReply })
  async startUpload(
    @CurrentCustomer() customer: Identity,
    @Body() { name, sizeBytes }: NewDocument,
  ): Promise<UploadReply> {
    const request = { customer, name, sizeBytes: BigInt(sizeBytes) };
    const answer = await this.bus.call(Documents.startUpload, request, STORE_CALL);
    const { id, url, fields } = unwrap(answer);
    return { id, upload: { url, fields } };
  }

  @Post(':id/complete')
  @HttpCode(200)
  @ApiOperation({ summary: 'Say that the upload is done' })
  @ApiEmptyBody()
  @ApiOkResponse({ type: DocumentReply })
  async completeUpload(
    @CurrentCustomer() customer: Identity,
    @Param('id') id: string,
    @Body() body: object | undefined,
  ): Promise<DocumentReply> {
    checkEmpty(body);
    const { document } = unwrap(
      await this.bus.call(Documents.completeUpload, { customer, id }, STORE_CALL),
    );
    return new DocumentReply(present(document));
  }

  @Get(':id')
  @ApiOperation({ summary: 'See whether a document is ready to print, or wait for that' })
  @ApiQuery({ type: DocumentQuery })
  @ApiOkResponse({ type: DocumentReply })
  show(
    @CurrentCustomer() customer: Identity,
    @Param('id') id: string,
    @LenientQuery() query: DocumentQuery,
    @Res({ passthrough: true }) { raw: response }: FastifyReply,
  ): Promise<DocumentReply> {
    return this.polls.follow({
      customer,
      query,
      response,
      change: DocumentChanged,
      key: id,
      read: () => this.read(customer, id),
      markOf: ({ status }) => status,
    });
  }

  private async read(customer: Identity, id: string): Promise<DocumentReply> {
    const { document } = unwrap(await this.bus.call(Documents.getDocument, { customer, id }));
    return new DocumentReply(present(document));
  }
}

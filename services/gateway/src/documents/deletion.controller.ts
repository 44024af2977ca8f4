import { Body, Controller, Delete, Param } from '@nestjs/common';
import { ApiBearerAuth, ApiOkResponse, ApiOperation, ApiProperty, ApiTags } from '@nestjs/swagger';
import { type DeleteFilesRequest, Documents, type Fields } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { checkEmpty } from '../empty-body.js';
import { CurrentCustomer } from '../sessions/customer.guard.js';
import type { Identity } from '../sessions/session-tokens.js';
import { STORE_CALL } from './store-call.js';

class DeletionReply {
  @ApiProperty({
    type: [String],
    description: 'Orders that have not ended. Their print files are deleted when they do.',
  })
  keptForOrders!: string[];
}

@Controller('v1')
@ApiTags('Documents')
@ApiBearerAuth()
export class DeletionController {
  constructor(private readonly bus: Bus) {}

  @Delete('documents/:id')
  @ApiOperation({ summary: 'Delete a document now' })
  @ApiOkResponse({ type: DeletionReply })
  deleteDocument(
    @CurrentCustomer() customer: Identity,
    @Param('id') id: string,
    @Body() body: object | undefined,
  ): Promise<DeletionReply> {
    checkEmpty(body);
    return this.delete({ customer, subject: { case: 'documentId', value: id } });
  }

  @Delete('orders/:orderNo/files')
  @ApiOperation({ summary: 'Delete all the documents of an order now' })
  @ApiOkResponse({ type: DeletionReply })
  deleteFilesOfOrder(
    @CurrentCustomer() customer: Identity,
    @Param('orderNo') orderNo: string,
    @Body() body: object | undefined,
  ): Promise<DeletionReply> {
    checkEmpty(body);
    return this.delete({ customer, subject: { case: 'orderNo', value: orderNo } });
  }

  private async delete(request: Fields<DeleteFilesRequest>): Promise<DeletionReply> {
    const { keptForOrders } = unwrap(
      await this.bus.call(Documents.deleteFiles, request, STORE_CALL),
    );
    return { keptForOrders };
  }
}

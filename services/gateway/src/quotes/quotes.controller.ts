import { Body, Controller, Post } from '@nestjs/common';
import { ApiBearerAuth, ApiCreatedResponse, ApiOperation, ApiProperty } from '@nestjs/swagger';
import { Orders, toDate } from '#libs/contracts';
import { IntegerField, ListField, TextField, unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { CurrentCustomer } from '../sessions/customer.guard.js';
import type { Identity } from '../sessions/session-tokens.js';

/** `order` waits up to 50 s for the print file. */
const QUOTE_TIMEOUT_MS = 55_000;

class QuoteItem {
  @TextField(64)
  documentId!: string;

  @IntegerField(1, 99, { optional: true, description: '1 by default.', example: 1 })
  copies?: number;
}

class NewQuote {
  @TextField(64)
  machineCode!: string;

  @ListField(QuoteItem, 20)
  items!: QuoteItem[];
}

class QuoteReply {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  amountFen!: number;

  @ApiProperty({ description: 'Printed sides.' })
  impressions!: number;

  @ApiProperty()
  expiresAt!: Date;
}

@Controller('v1/quotes')
@ApiBearerAuth()
export class QuotesController {
  constructor(private readonly bus: Bus) {}

  @Post()
  @ApiOperation({ summary: 'Price a print: all pages, A4, black and white, one side' })
  @ApiCreatedResponse({ type: QuoteReply })
  async quote(@CurrentCustomer() customer: Identity, @Body() body: NewQuote): Promise<QuoteReply> {
    const items = body.items.map(({ documentId, copies = 1 }) => ({ documentId, copies }));
    const request = { customer, machineCode: body.machineCode, items };
    const { id, amountFen, impressions, expiresAt } = unwrap(
      await this.bus.call(Orders.createQuote, request, { timeoutMs: QUOTE_TIMEOUT_MS }),
    );
    return { id, amountFen, impressions, expiresAt: toDate(expiresAt) };
  }
}

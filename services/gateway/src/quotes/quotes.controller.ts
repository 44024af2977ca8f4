import { Body, Controller, Post } from '@nestjs/common';
import { ApiBearerAuth, ApiBody, ApiCreatedResponse, ApiOperation } from '@nestjs/swagger';
import { Orders } from '#libs/contracts';
import { unwrap } from '#libs/http';
import { Bus } from '#libs/messaging';
import { CurrentCustomer } from '../sessions/customer.guard.js';
import type { Identity } from '../sessions/session-tokens.js';
import { NewQuote, QuoteReply } from './quotes.dto.js';

/** `order` waits up to 50 s for the print file. */
const QUOTE = { timeoutMs: 55_000 };

const EXAMPLE = {
  machineCode: "a sticker's code",
  items: [{ documentId: 'the id of a document' }],
};

@Controller('v1/quotes')
@ApiBearerAuth()
export class QuotesController {
  constructor(private readonly bus: Bus) {}

  @Post()
  @ApiOperation({ summary: 'Freeze a print with its options, and price it' })
  @ApiBody({
    type: NewQuote,
    examples: {
      plain: { value: EXAMPLE },
      options: { value: { ...EXAMPLE, paper: 'A3', colour: true, duplex: true } },
    },
  })
  @ApiCreatedResponse({ type: QuoteReply })
  async quote(@CurrentCustomer() customer: Identity, @Body() body: NewQuote): Promise<QuoteReply> {
    const { machineCode, paper, colour = false, duplex = false } = body;
    const items = body.items.map(({ copies = 1, ...item }) => ({ ...item, copies }));
    const request = { customer, machineCode, items, paper, colour, duplex };
    return new QuoteReply(unwrap(await this.bus.call(Orders.createQuote, request, QUOTE)));
  }
}

import { Controller } from '@nestjs/common';
import {
  type Answer,
  Bills,
  type ListBillRowsRequest,
  type ListBillRowsResponse,
  Refusal,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import { billExists, pageOfRows } from './bill.queries.js';

const MAX_PAGE = 500;

@Controller()
export class ListBillRows {
  constructor(private readonly database: Database) {}

  @OnCall(Bills.listBillRows)
  async handle({
    billId,
    after,
    limit,
  }: ListBillRowsRequest): Promise<Answer<ListBillRowsResponse>> {
    if (limit < 1 || limit > MAX_PAGE) {
      return Refusal.invalid('invalid_limit', `A page holds 1 to ${MAX_PAGE} rows.`);
    }
    const rows = await pageOfRows(this.database, billId, after, limit);
    // Asked second, so that a bill which has just been replaced does not seem to end here.
    if (rows.length > 0 || (await billExists(this.database, billId))) return { rows };
    return Refusal.notFound('bill_not_found', 'There is no such bill, or a newer one replaced it.');
  }
}

import { Controller } from '@nestjs/common';
import {
  type Answer,
  checkLimit,
  CHOSEN_ID,
  type Fields,
  type GetRefundRequest,
  type GetRefundResponse,
  type ListOwedRefundsRequest,
  type ListOwedRefundsResponse,
  memberOf,
  Payments,
  RefundProgress,
  type RefundSummary,
  Refusal,
  toTimestamp,
} from '#libs/contracts';
import { Database, OnCall } from '#libs/messaging';
import type { Refund } from './refund.entity.js';
import { findOwed, findRefund } from './refund.queries.js';

export const REFUND_NOT_FOUND = Refusal.notFound('refund_not_found', 'There is no such refund.');

@Controller()
export class ShowRefunds {
  constructor(private readonly database: Database) {}

  @OnCall(Payments.getRefund)
  async one(request: GetRefundRequest): Promise<Answer<GetRefundResponse>> {
    const refund = await findRefund(this.database, request);
    return refund ? { refund: summaryOf(refund) } : REFUND_NOT_FOUND;
  }

  @OnCall(Payments.listOwedRefunds)
  async owed(request: ListOwedRefundsRequest): Promise<Answer<ListOwedRefundsResponse>> {
    const { tenantId, after, limit } = request;
    const refusal = checkLimit(limit);
    if (refusal) return refusal;
    if (after !== undefined && !(await findRefund(this.database, { refundNo: after, tenantId }))) {
      return Refusal.invalid('invalid_page', '"after" must be the number of a refund.');
    }
    if (tenantId !== undefined && !CHOSEN_ID.test(tenantId)) return { refunds: [] };
    return { refunds: (await findOwed(this.database, request)).map(summaryOf) };
  }
}

export function summaryOf(refund: Refund): Fields<RefundSummary> {
  const { refundNo, orderNo, tenantId, amountFen, outRefundNo } = refund;
  return {
    refundNo,
    orderNo,
    tenantId,
    amountFen,
    state: memberOf(RefundProgress, refund.state),
    problem: refund.problem ?? undefined,
    outRefundNo,
    owedSince: toTimestamp(refund.createdAt),
  };
}

import { Controller } from '@nestjs/common';
import {
  type Answer,
  checkLimit,
  type CountWaitingRequest,
  type CountWaitingResponse,
  type Fields,
  type ListReviewsRequest,
  type ListReviewsResponse,
  memberOf,
  OrderReports,
  present,
  StaffAction,
  toDate,
} from '#libs/contracts';
import { Database, OnCall, selectRows } from '#libs/messaging';
import { legalActions } from '../decisions/decision.rules.js';
import { Order } from '../orders/order.entity.js';
import { IN_SCOPE, parametersOf } from '../orders/scope.js';
import { doubtOf, summaryOf } from './report.messages.js';

/** What is waiting for a person. */
@Controller()
export class ListReviews {
  constructor(private readonly database: Database) {}

  @OnCall(OrderReports.listReviews)
  async list(request: ListReviewsRequest): Promise<Answer<ListReviewsResponse>> {
    const { scope, afterSince, afterOrderNo, limit } = request;
    const refusal = checkLimit(limit);
    if (refusal) return refusal;

    const orders = await selectRows(
      this.database,
      Order,
      `${IN_SCOPE} AND fulfilment = 'review'
       AND ($5::timestamptz IS NULL OR (waiting_since, order_no) > ($5, $6))
       ORDER BY waiting_since, order_no LIMIT $7`,
      [...parametersOf(present(scope)), afterSince && toDate(afterSince), afterOrderNo, limit],
    );
    return {
      reviews: orders.map((order) => ({
        order: summaryOf(order),
        round: order.round,
        doubt: doubtOf(order),
        actions: legalActions(order).map((action) => memberOf(StaffAction, action)),
      })),
    };
  }

  @OnCall(OrderReports.countWaiting)
  async count({ scope }: CountWaitingRequest): Promise<Answer<CountWaitingResponse>> {
    const [counts] = await this.database.query<Fields<CountWaitingResponse>>(
      `SELECT (SELECT count(*)::integer FROM orders
               WHERE ${IN_SCOPE} AND fulfilment = 'review') AS "ordersInReview",
              (SELECT count(*)::integer FROM order_case JOIN orders USING (order_no)
               WHERE ${IN_SCOPE} AND closed_at IS NULL) AS "openCases"`,
      parametersOf(present(scope)),
    );
    return present(counts);
  }
}

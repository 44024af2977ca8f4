import { Controller } from '@nestjs/common';
import { Evidence, FulfilmentFinished, nameOf, OrderCompleted, toTimestamp } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import type { Order } from '../orders/order.entity.js';
import { lockOrder, moveOrder } from '../orders/order.queries.js';
import { quantity } from '../orders/order.rules.js';
import { requestRefund } from '../refunds/request-refund.js';
import { judgeResult, type Outcome } from './result.rules.js';

const EARNING_TYPE = { arcade: 'coins', printer: 'print' };

const RESTS_ON = {
  never_sent: 'since nothing was sent to the machine',
  board_receipt: "by the board's receipt",
  printer_count: "by the printer's own count",
  spooler_word: "by the spooler's word",
};

/** The one place that chooses between sharing the money and giving it back. */
@Controller()
export class RecordResult {
  @OnEvent(FulfilmentFinished)
  async handle(result: FulfilmentFinished, tx: Transaction): Promise<void> {
    const order = await lockOrder(tx, result.orderNo);
    const verdict = judgeResult(order, result);

    switch (verdict.kind) {
      case 'finished':
        return finish(tx, order, result, verdict);
      case 'contradiction':
        return dispute(tx, order, result);
      case 'earlier_round':
        tx.record(
          order.orderNo,
          'earlier_result',
          `Round ${result.round}: ${describe(order, result)}`,
        );
        return;
      case 'repeat':
        return;
    }
  }
}

async function finish(
  tx: Transaction,
  order: Order,
  result: FulfilmentFinished,
  { fulfilment, deliveredFen, refundFen }: Outcome,
): Promise<void> {
  const { orderNo, tenantId, storeId, machineId, shares } = order;
  const finishedAt = new Date();
  await moveOrder(tx, order, {
    fulfilment,
    finishedAt,
    delivered: result.delivered,
    deliveredFen,
    refundOwedFen: refundFen,
    payment: refundFen > 0 ? 'refunding' : 'paid',
  });
  tx.record(orderNo, `order_${fulfilment}`, describe(order, result));

  if (result.delivered > 0) {
    tx.emit(OrderCompleted, {
      orderNo,
      tenantId,
      storeId,
      machineId,
      earningType: EARNING_TYPE[order.goods.kind],
      deliveredFen,
      shares,
      completedAt: toTimestamp(finishedAt),
    });
  }
  if (refundFen > 0) await requestRefund(tx, order, refundFen, '设备未完成部分退款');
}

async function dispute(tx: Transaction, order: Order, result: FulfilmentFinished): Promise<void> {
  const { orderNo, tenantId } = order;
  if (order.fulfilment === 'in_progress') await moveOrder(tx, order, { fulfilment: 'review' });

  const message = `A result does not fit the order: ${describe(order, result)}, in round ${result.round}`;
  tx.record(orderNo, 'result_disputed', message);
  tx.raiseAlert({ kind: 'result_disputed', subject: orderNo, message, tenantId, orderNo });
}

function describe({ goods }: Order, { delivered, ordered, evidence }: FulfilmentFinished): string {
  return `${delivered} of ${quantity(goods, ordered)}, ${RESTS_ON[nameOf(Evidence, evidence)]}`;
}

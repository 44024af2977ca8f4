import { Controller } from '@nestjs/common';
import { Evidence, FulfilmentFinished, nameOf } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { alertStaff } from '../alerts/order-alerts.js';
import type { Order } from '../orders/order.entity.js';
import { lockOrder, moveOrder } from '../orders/order.queries.js';
import { type Doubt, quantity } from '../orders/order.rules.js';
import { finishOrder } from './finish-order.js';
import { reportDisagreement } from './report-disagreement.js';
import { afterClaim, judgeResult } from './result.rules.js';
import { weighEarlierRound } from './weigh-earlier-round.js';

const RESTS_ON = {
  never_sent: 'since nothing was sent to the machine',
  board_receipt: "by the board's receipt",
  printer_count: "by the printer's own count",
  spooler_word: "by the spooler's word",
};

@Controller()
export class RecordResult {
  @OnEvent(FulfilmentFinished)
  async handle(result: FulfilmentFinished, tx: Transaction): Promise<void> {
    const order = await lockOrder(tx, result.orderNo);
    const { goods } = order;
    const holdsFailures = goods.kind === 'arcade' && goods.policy.onFailure === 'review';
    const verdict = judgeResult(order, result, holdsFailures);
    const detail = describe(order, result);

    switch (verdict.kind) {
      case 'finished':
        return finishOrder(tx, order, verdict, detail, {
          reported: afterClaim(order, result.delivered),
          evidence: nameOf(Evidence, result.evidence),
        });
      case 'held': {
        const reason = `The machine failed: ${detail}. Retry the order or refund it.`;
        return hold(tx, order, result, { cause: 'machine_failed', reason });
      }
      case 'overlap': {
        const earlier = `An earlier round got as far as side ${order.reportedLate}`;
        const reason = `The reprint has ended: ${detail}. ${earlier}. Complete the order or retry it.`;
        return hold(tx, order, result, { cause: 'rounds_overlap', reason });
      }
      case 'restored': {
        const gap = 'More may have come out since the backup that has been restored';
        const reason = `The machine reports ${detail}. ${gap}. Complete the order or refund it.`;
        return hold(tx, order, result, { cause: 'restored', reason });
      }
      case 'disagreement':
        return reportDisagreement(tx, order, result.delivered, `${detail}.`);
      case 'impossible':
        return dispute(tx, order, detail);
      case 'earlier_round':
        tx.record(order.orderNo, 'earlier_result', detail);
        return weighEarlierRound(tx, order, { round: result.round, sides: result.delivered });
      case 'repeat':
        return;
    }
  }
}

async function hold(
  tx: Transaction,
  order: Order,
  result: FulfilmentFinished,
  doubt: Doubt,
): Promise<void> {
  const reported = afterClaim(order, result.delivered);
  await moveOrder(tx, order, { fulfilment: 'review', roundEnded: true, reported, doubt });
  tx.record(order.orderNo, 'order_in_review', doubt.reason);
  alertStaff(tx, order, 'order_held', doubt.reason);
}

async function dispute(tx: Transaction, order: Order, detail: string): Promise<void> {
  const reason = `A result does not fit the order: ${detail}.`;
  if (order.fulfilment === 'in_progress') {
    await moveOrder(tx, order, {
      fulfilment: 'review',
      doubt: { cause: 'result_disputed', reason },
    });
  }
  tx.record(order.orderNo, 'result_disputed', reason);
  alertStaff(tx, order, 'result_disputed', reason);
}

function describe(order: Order, result: FulfilmentFinished): string {
  const { round, delivered, ordered, evidence } = result;
  const when = round === 1 && order.round === 1 ? '' : ` in round ${round}`;
  const count = `${delivered} of ${quantity(order.goods, ordered)}`;
  return `${count}${when}, ${RESTS_ON[nameOf(Evidence, evidence)]}`;
}

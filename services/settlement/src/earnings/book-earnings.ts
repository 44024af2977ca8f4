import { Controller } from '@nestjs/common';
import { OrderCompleted, OrderReversed, present, toDate } from '#libs/contracts';
import { OnEvent, type Transaction } from '#libs/messaging';
import { formatYuan } from '#libs/money';
import { post, postIfNew } from '../ledger/post.js';
import { addToTotals, insertSale } from './earning.queries.js';
import { changeOf, divide, entriesOf } from './earning.rules.js';

@Controller()
export class BookEarnings {
  @OnEvent(OrderCompleted)
  async earn(sale: OrderCompleted, tx: Transaction): Promise<void> {
    const { orderNo, tenantId, deliveredFen } = sale;
    const parts = divide(deliveredFen, sale.shares);
    if (!(await insertSale(tx, sale, parts))) return;

    const posting = {
      kind: 'earning',
      ref: orderNo,
      orderNo,
      at: toDate(sale.completedAt),
    } as const;
    await post(tx, tenantId, [{ ...posting, entries: entriesOf(parts) }]);
    await addToTotals(tx, sale, posting, parts);
    const among = parts.length === 1 ? 'to the operator' : `among ${parts.length} beneficiaries`;
    tx.record(orderNo, 'earnings_booked', `${formatYuan(deliveredFen)} ${among}`);
  }

  @OnEvent(OrderReversed)
  async reverse(reversal: OrderReversed, tx: Transaction): Promise<void> {
    const { reversalNo: ref, fromFen, toFen } = reversal;
    const sale = present(reversal.sale);
    // It may have overtaken the sale, and nothing is taken back that was never given.
    await this.earn(sale, tx);

    const { orderNo, tenantId, shares } = sale;
    const changes = changeOf(fromFen, toFen, shares);
    const posting = { kind: 'reversal', ref, orderNo, at: toDate(reversal.reversedAt) } as const;
    if (!(await postIfNew(tx, tenantId, { ...posting, entries: entriesOf(changes) }))) return;
    await addToTotals(tx, sale, posting, changes);
    const detail = `${formatYuan(fromFen - toFen)} taken back, leaving ${formatYuan(toFen)}`;
    tx.record(orderNo, 'earnings_reversed', detail);
  }
}

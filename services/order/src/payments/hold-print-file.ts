import { Injectable } from '@nestjs/common';
import { Documents, Refusal } from '#libs/contracts';
import { Bus, Database } from '#libs/messaging';
import { Log } from '#libs/runtime';
import type { Order } from '../orders/order.entity.js';
import { lockOrder, moveOrder } from '../orders/order.queries.js';
import { closeUnpaid } from './close-unpaid.js';

const HOLD_TIMEOUT_MS = 4_000;

const NO_ANSWER = Refusal.unavailable(
  'hold_failed',
  'The file could not be reserved for printing. Send the same request again.',
);

/** Nobody pays for a file that can be deleted before it is printed. PrintOrderEnded releases it. */
@Injectable()
export class HoldPrintFile {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  async run({ orderNo, goods, fulfilment }: Order): Promise<Refusal | undefined> {
    if (goods.kind !== 'printer' || fulfilment !== 'waiting') return undefined;
    const refusal = await this.ask(orderNo, goods.fileId);
    if (refusal && refusal.kind !== 'unavailable') await this.giveUp(orderNo, refusal);
    return refusal;
  }

  private async ask(orderNo: string, fileId: string): Promise<Refusal | undefined> {
    try {
      const options = { timeoutMs: HOLD_TIMEOUT_MS };
      const answer = await this.bus.call(Documents.holdPrintFile, { fileId, orderNo }, options);
      return answer instanceof Refusal ? answer : undefined;
    } catch (err) {
      this.log.warn({ err, orderNo }, 'The hold on a print file got no answer');
      return NO_ANSWER;
    }
  }

  /** A file that is gone never comes back, so the order need not wait for its expiry. */
  private giveUp(orderNo: string, { kind, code, message }: Refusal): Promise<void> {
    return this.database.transaction(async (tx) => {
      const order = await lockOrder(tx, orderNo);
      if (order.fulfilment !== 'waiting') return;

      await moveOrder(tx, order, { holdRefusal: { kind, code, message } });
      tx.record(orderNo, 'hold_refused', message);
      await closeUnpaid(tx, order);
    });
  }
}

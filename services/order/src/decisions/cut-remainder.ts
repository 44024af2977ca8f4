import { Injectable } from '@nestjs/common';
import { Documents, Refusal } from '#libs/contracts';
import { Bus } from '#libs/messaging';
import { Log } from '#libs/runtime';
import type { Order } from '../orders/order.entity.js';
import type { PrintFile } from '../orders/order.rules.js';
import type { Ruling } from './decision.rules.js';

/** Less than staff wait for a decision. A longer cut goes on, and the next request finds it. */
const CUT_TIMEOUT_MS = 4_000;

const NOT_READY = Refusal.unavailable(
  'reprint_not_ready',
  'The file of the missing sides is not ready yet. Send the same request again.',
);

/** Gets the file for a reprint: the order's own, without the sides that the customer has. */
@Injectable()
export class CutRemainder {
  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  async run({ orderNo, goods }: Order, ruling: Ruling): Promise<PrintFile | null | Refusal> {
    if (goods.kind !== 'printer' || ruling.kind !== 'retry' || ruling.delivered === 0) return null;
    const request = { fileId: goods.fileId, skip: ruling.delivered };
    try {
      const cut = await this.bus.call(Documents.cutPrintFile, request, {
        timeoutMs: CUT_TIMEOUT_MS,
      });
      if (cut instanceof Refusal) return cut;
      return { fileId: cut.fileId, sha256: cut.sha256, blankPages: cut.blankPages };
    } catch (err) {
      this.log.warn({ err, orderNo }, 'The cut for a reprint got no answer');
      return NOT_READY;
    }
  }
}

import { describeOptions, type Machine, Refusal, sidePricesOf } from '#libs/contracts';
import { formatYuan } from '#libs/money';
import { checkChannel } from '../machines/machine.rules.js';
import type { Fulfilment, Goods } from '../orders/order.rules.js';
import { findRates, priceOfSides } from '../quotes/price.rules.js';

// The catalog's side of a move. Dispatch checks the printers and the job, under the job's lock.

export interface Movable {
  readonly goods: Goods;
  readonly fulfilment: Fulfilment;
  readonly round: number;
  readonly roundEnded: boolean;
  readonly appId: string;
  readonly storeId: string;
  readonly machineId: string;
  readonly ordered: number;
  readonly amountFen: number;
}

export const SPARE_NOT_FOUND = Refusal.notFound(
  'spare_not_found',
  'This store has no such printer.',
);

const NOT_A_PRINT = Refusal.conflict('not_a_print', 'Only a print can move to another machine.');

export function checkMovable({ goods, fulfilment }: Movable): Refusal | undefined {
  if (goods.kind !== 'printer') return NOT_A_PRINT;
  switch (fulfilment) {
    case 'in_progress':
      return undefined;
    case 'waiting':
      return Refusal.conflict(
        'order_not_paid',
        'The order is not paid. Cancel it, and order at the other printer.',
      );
    case 'review':
      return Refusal.conflict(
        'order_in_review',
        'Some of the print may have come out, and staff are checking it.',
      );
    case 'delivered':
    case 'partial':
    case 'failed':
      return Refusal.conflict(
        'order_finished',
        'The order has ended, so there is nothing to move.',
      );
  }
}

export function checkSpare(order: Movable, spare: Machine): Refusal | undefined {
  if (spare.storeId !== order.storeId) return SPARE_NOT_FOUND;
  if (spare.id === order.machineId) {
    return Refusal.conflict('same_printer', 'The print is at this printer already.');
  }
  return checkChannel(spare, order) ?? checkInService(spare) ?? checkPrice(order, spare);
}

/**
 * An order that staff have closed opens no round. Neither does one in review: the end of its round
 * is noted, which lets them retry it.
 */
export function judgeWithdrawal(
  order: Movable,
  round: number,
): 'move' | 'stay' | 'repeat' | 'impossible' {
  if (round > order.round || order.fulfilment === 'waiting') return 'impossible';
  if (round < order.round || order.roundEnded) return 'repeat';
  return order.fulfilment === 'in_progress' ? 'move' : 'stay';
}

function checkInService({ inactive }: Machine): Refusal | undefined {
  if (!inactive) return undefined;
  const message = 'The operator has taken that printer out of service.';
  return Refusal.conflict('spare_unavailable', message, 'inactive');
}

function checkPrice({ goods, ordered, amountFen }: Movable, spare: Machine): Refusal | undefined {
  if (goods.kind !== 'printer') return NOT_A_PRINT;
  const rates = findRates(sidePricesOf(spare), goods.ticket);
  if (!rates) {
    const message = `That printer does not offer ${describeOptions(goods.ticket)}.`;
    return Refusal.conflict('spare_differs', message);
  }

  const priceFen = priceOfSides({ ...rates, colourSides: goods.pricing.colourSides }, ordered);
  if (priceFen <= amountFen) return undefined;
  const prices = `${formatYuan(priceFen)} at that printer, and you paid ${formatYuan(amountFen)}`;
  const message = `This print costs ${prices}. You can cancel for a refund, and order it there.`;
  return Refusal.conflict('spare_dearer', message);
}
